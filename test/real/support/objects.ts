import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { text } from 'node:stream/consumers';
import { ControlPlane } from './control-plane';
import { ADMIN_TOKEN } from './credentials';
import { Manifest } from './kubectl';

/** Enough of an object to find it. */
export const named = (apiVersion: string, kind: string, name: string, namespace?: string): Manifest => ({ apiVersion, kind, metadata: { name, namespace } });

/** Whole objects, as an administrator. A table of trials writes hundreds, too many to start kubectl for. */
export class Objects {
  public constructor(public readonly plane: ControlPlane) {}

  /** With strict validation. Gives the objects as they are stored. */
  public async apply(...objects: Manifest[]): Promise<Manifest[]> {
    const stored = [];
    for (const object of objects) stored.push(await this.send('PATCH', `${pathOf(object)}?fieldManager=test&force=true&fieldValidation=Strict`, object));
    return stored;
  }

  public get(object: Manifest): Promise<Manifest> {
    return this.send('GET', pathOf(object));
  }

  public async delete(object: Manifest): Promise<void> {
    await this.send('DELETE', `${pathOf(object)}?gracePeriodSeconds=0`);
  }

  public async token(account: string, namespace: string, spec: object = {}): Promise<string> {
    return (await this.send('POST', `${pathOf(named('v1', 'ServiceAccount', account, namespace))}/token`, { spec })).status.token;
  }

  private send(method: string, path: string, body?: object): Promise<Manifest> {
    const headers = { 'authorization': `Bearer ${ADMIN_TOKEN}`, 'content-type': method === 'PATCH' ? 'application/apply-patch+yaml' : 'application/json' };
    const options = { host: '127.0.0.1', port: this.plane.port, ca: readFileSync(this.plane.caPath), method, path, headers };
    return new Promise((resolve, reject) => {
      request(options, (response) => text(response).then((answer) => {
        const alreadyGone = method === 'DELETE' && response.statusCode === 404;
        if (response.statusCode! >= 300 && !alreadyGone) throw new Error(`${method} ${path} failed (${response.statusCode}): ${answer}`);
        return JSON.parse(answer);
      }).then(resolve, reject)).on('error', reject).end(body && JSON.stringify(body));
    });
  }
}

function pathOf({ apiVersion, kind, metadata: { name, namespace } }: Manifest): string {
  return [apiVersion === 'v1' ? '/api' : '/apis', apiVersion, ...(namespace ? ['namespaces', namespace] : []), `${kind.toLowerCase()}s`, name].join('/');
}
