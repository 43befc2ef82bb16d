import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from './root';

/** The releases that .ci/tools installs. */
export const KUBERNETES_VERSIONS = ['1.34.3', '1.29.4'];

/** One etcd and one kubectl serve every release, and are installed beside this one. */
const TOOLS_VERSION = '1.34.3';

function cached(...parts: string[]): string {
  const path = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'cluster-constructs', ...parts);
  if (!existsSync(path)) throw new Error(`${path} is missing: run .ci/tools`);
  return path;
}

export function kubernetesBinary(name: string, version: string): string {
  return cached(`kubernetes-${version}`, 'bin', name);
}

export function toolBinary(name: 'etcd' | 'kubectl'): string {
  return kubernetesBinary(name, TOOLS_VERSION);
}

/** What .ci/tools built from a module in .ci/go, as that module is now. */
export function goBinary(name: 'pulumi' | 'pulumi-resource-kubernetes' | 'aws-cloud-controller-manager'): string {
  const folder = join(ROOT, '.ci', 'go', name);
  const hash = createHash('sha256');
  for (const file of readdirSync(folder).sort()) hash.update(readFileSync(join(folder, file)));
  return cached('go', `${name}-${hash.digest('hex').slice(0, 16)}`, name);
}
