import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { FileReport } from '../../src/check/check-files';
import { run } from '../../src/cli/run';

/** Runs the command in this process. `terminal` is mixed into both outputs. */
export async function command(args: string[], input: string | Buffer = '', terminal = {}) {
  const written = { stdout: '', stderr: '' };
  const output = (name: keyof typeof written) => ({ write: (text: string) => (written[name] += text), ...terminal });
  const status = await run(args, { stdin: Readable.from([input]), stdout: output('stdout'), stderr: output('stderr') });
  return { status, ...written };
}

/** `check --format json`, with each error also as `rule subject`. */
export async function checkJson(args: string[], input?: string | Buffer) {
  const { status, stdout, stderr } = await command(['check', '--format', 'json', ...args], input);
  if (stderr !== '') throw new Error(stderr);
  const report: FileReport = JSON.parse(stdout);
  const brief = (wanted: string) => report.findings.filter(({ severity }) => severity === wanted).map(({ rule, subject }) => [rule, subject].filter(Boolean).join(' '));
  const components = report.recognised.flatMap((cluster) => cluster.components.map(({ component, version }) => [component, version].filter(Boolean).join(' ')));
  return { ...report, status, errors: brief('error'), warnings: brief('warning'), components };
}

export const at = (version: string) => ['--kubernetes-version', version];

/** Checks a text, or objects, on standard input. */
export function check(input: string | Buffer | object[], ...options: string[]) {
  return checkJson(['-', ...options], Array.isArray(input) ? documents(...input) : input);
}

export function documents(...objects: object[]): string {
  return objects.map((object) => JSON.stringify(object, undefined, 1)).join('\n---\n');
}

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));

export function folderOf(files: Record<string, string | Buffer>): string {
  const folder = mkdtempSync(join(tmpdir(), 'cluster-constructs-'));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function fileOf(content: string | Buffer): string {
  return join(folderOf({ 'file.yaml': content }), 'file.yaml');
}
