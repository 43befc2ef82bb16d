import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from './command';

export const ADMIN_TOKEN = 'dummy-admin-token';

export interface Credentials {
  /** Self-signed for 127.0.0.1, so it is its own authority. */
  readonly certificate: string;
  /** Serves TLS and signs service-account tokens. */
  readonly key: string;
  readonly tokenFile: string;
}

export function certificatePath(directory: string): string {
  return join(directory, 'server.crt');
}

export async function writeCredentials(directory: string): Promise<Credentials> {
  const certificate = certificatePath(directory);
  const key = join(directory, 'server.key');
  const tokenFile = join(directory, 'tokens.csv');
  await runCommand('openssl', [
    'req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', certificate,
    '-subj', '/CN=loopback', '-addext', 'subjectAltName=IP:127.0.0.1',
  ]);
  writeFileSync(tokenFile, `${ADMIN_TOKEN},admin,admin,system:masters\n`);
  return { certificate, key, tokenFile };
}

export function writeKubeconfig(path: string, { port, caPath, token }: { port: number; caPath: string; token: string }): void {
  writeFileSync(path, JSON.stringify({
    'apiVersion': 'v1',
    'kind': 'Config',
    'clusters': [{ name: 'test', cluster: { 'server': `https://127.0.0.1:${port}`, 'certificate-authority': caPath } }],
    'users': [{ name: 'test', user: { token } }],
    'contexts': [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    'current-context': 'test',
  }));
}
