import { readFileSync } from 'node:fs';

/** Cluster components look for metadata services and cloud APIs, so they run only where nothing can be reached. */
export function requireLoopbackOnly(): void {
  // Unlike os.networkInterfaces(), this also lists interfaces that are down or have no address.
  const devices = readFileSync('/proc/self/net/dev', 'utf8');
  const others = [...devices.matchAll(/^\s*([^\s:]+):/gm)].map(([, name]) => name).filter((name) => name !== 'lo');
  if (others.length > 0) {
    throw new Error(`Refusing to start a binary with a network other than loopback (${others.join(', ')}): run the suite through .ci/real`);
  }
}
