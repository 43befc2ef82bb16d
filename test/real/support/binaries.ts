import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** The releases that .ci/tools installs. */
export const KUBERNETES_VERSIONS = ['1.34.3', '1.29.4'];

/** One etcd and one kubectl serve every release, and are installed beside this one. */
const TOOLS_VERSION = '1.34.3';

export function kubernetesBinary(name: string, version: string): string {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  const path = join(cache, 'cluster-constructs', `kubernetes-${version}`, 'bin', name);
  if (!existsSync(path)) throw new Error(`${path} is missing: run .ci/tools`);
  return path;
}

export function toolBinary(name: 'etcd' | 'kubectl'): string {
  return kubernetesBinary(name, TOOLS_VERSION);
}
