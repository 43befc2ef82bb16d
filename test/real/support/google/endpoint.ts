import { once } from 'node:events';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { Manifest } from '../kubectl';
import { Cloud } from './cloud';

/** Serves a Cloud on loopback to the gcp provider, whose process lasts for one operation only. */
export async function serveCloud(cloud: Cloud): Promise<{ url: string; stop(): Promise<void> }> {
  const server = createServer(async (request, response) => {
    try {
      const { kind, inputs, id }: Manifest = await json(request);
      response.end(JSON.stringify((request.url === '/create' ? cloud.create(kind, inputs) : cloud.delete(id)) ?? {}));
    } catch (error) {
      response.writeHead(400).end(String(error));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop: async () => void await once(server.close(), 'close'),
  };
}
