import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { probe } from '../../src/probe/probe';
import { isolationProblem } from '../../src/probe/sandbox';

const DEVICES = 'Inter-|   Receive\n face |bytes    packets\n    lo:       0       0\n';
const originalPath = process.env.PATH;
let folder: string;

function script(name: string, body: string): string {
  writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return join(folder, name);
}

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'probe-test-'));
});

afterEach(() => {
  process.env.PATH = originalPath;
  rmSync(folder, { recursive: true });
});

test.each([
  ['is not allowed', 'echo "unshare: Operation not permitted" >&2; exit 1'],
  ['makes no namespace', 'while [ "$1" != -- ]; do shift; done; shift; exec "$@"'],
])('the binary is not started when unshare %s', async (_, unshare) => {
  script('unshare', unshare);
  process.env.PATH = `${folder}:${originalPath}`;
  await expect(probe(script('kubelet', `: > "${folder}/ran"`))).rejects.toThrow('refusing to run the binary without isolating it from the network');
  expect(existsSync(join(folder, 'ran'))).toBe(false);
});

test.each([
  [`net:[2]\n${DEVICES}`, undefined],
  [`net:[1]\n${DEVICES}`, 'unshare did not make a new network namespace'],
  [`net:[2]\n${DEVICES}  eth0: 0 0\n`, 'the new network namespace has more than loopback (eth0)'],
  ['net:[2]\n', expect.stringContaining('no network namespace could be made')],
])('judges the namespace %j', (description, problem) => {
  expect(isolationProblem(description, 'net:[1]')).toEqual(problem);
});

test('names what is wrong with its input', async () => {
  await expect(probe(join(folder, 'kubelet'))).rejects.toThrow('is not a file that can be read and run');
  await expect(probe(script('etcd', ''))).rejects.toThrow('"etcd" is not a binary that the probe knows');
  await expect(probe(script('kubelet', ''), { version: '1.34' })).rejects.toThrow('is not of the form X.Y.Z');
});
