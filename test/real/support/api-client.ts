import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { text } from 'node:stream/consumers';
import { ControlPlane } from './control-plane';
import { ADMIN_TOKEN } from './credentials';
import { Manifest } from './kubectl';

/** An administrator's requests, for stand-ins that poll: starting kubectl each time would take most of a core. */
export class ApiClient {
  public constructor(private readonly plane: ControlPlane) {}

  /** Empty while the kind is not defined. */
  public async list(path: string): Promise<Manifest[]> {
    return (await this.send('GET', path))?.items ?? [];
  }

  public async setStatus(path: string, status: object): Promise<void> {
    await this.send('PATCH', `${path}/status`, { status });
  }

  public async deleteAtOnce(path: string): Promise<void> {
    await this.send('DELETE', `${path}?gracePeriodSeconds=0`);
  }

  /** Gives undefined for what does not exist, since anything may go between two polls. */
  private send(method: string, path: string, body?: object): Promise<Manifest> {
    const headers = { 'authorization': `Bearer ${ADMIN_TOKEN}`, 'content-type': 'application/merge-patch+json' };
    const options = { host: '127.0.0.1', port: this.plane.port, ca: readFileSync(this.plane.caPath), method, path, headers };
    return new Promise((resolve, reject) => {
      request(options, (response) => text(response).then((answer) => {
        if (response.statusCode === 404) return undefined;
        if (response.statusCode! >= 300) throw new Error(`${method} ${path} failed (${response.statusCode}): ${answer}`);
        return JSON.parse(answer);
      }).then(resolve, reject)).on('error', reject).end(body && JSON.stringify(body));
    });
  }
}
