import * as http from 'node:http';
import * as https from 'node:https';
import { Manifest } from '../kubectl';

/** On loopback, but not where a process that binds 127.0.0.1 answers. */
const POD_ADDRESS = '127.0.0.2';

/** Asks once, as a kubelet does, and rejects when the probe fails. */
export function probeLiveness({ livenessProbe: { httpGet, timeoutSeconds }, ports = [] }: Manifest): Promise<void> {
  const { scheme, host = POD_ADDRESS, path } = httpGet;
  const port = ports.find(({ name }: Manifest) => name === httpGet.port)?.containerPort ?? httpGet.port;
  // A kubelet does not verify the certificate either.
  const options = { host, port, path, agent: false, rejectUnauthorized: false, signal: AbortSignal.timeout(timeoutSeconds * 1000) };
  return new Promise((resolve, reject) => {
    (scheme === 'HTTPS' ? https : http).get(options, (response) => {
      response.resume();
      if (response.statusCode! < 400) resolve();
      else reject(new Error(`the probe was answered with ${response.statusCode}`));
    }).on('error', reject);
  });
}
