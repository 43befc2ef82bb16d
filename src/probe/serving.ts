import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KUBECONFIG, SERVING_PORT } from './recipes';
import { Subject } from './subject';

/** Nothing listens there, in a namespace that holds the binary alone. */
const CLOSED_PORT = 'https://127.0.0.1:1';

/** One page from the binary's secure port; unset for binaries that must not be left to serve. */
export async function servedPage({ recipe, sandbox }: Subject, path: string, args: readonly string[]): Promise<string | undefined> {
  if (!recipe.serving) return undefined;
  writeFileSync(join(sandbox.scratch, KUBECONFIG), JSON.stringify({
    'apiVersion': 'v1',
    'kind': 'Config',
    'clusters': [{ name: 'none', cluster: { server: CLOSED_PORT } }],
    'contexts': [{ name: 'none', context: { cluster: 'none' } }],
    'current-context': 'none',
  }));
  // The folder keeps the generated key from one run to the next.
  return sandbox.serve([...args, ...recipe.serving, '--cert-dir=serving-certs'], `https://127.0.0.1:${SERVING_PORT}${path}`);
}
