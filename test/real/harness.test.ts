import { kubernetesBinary } from './support/binaries';
import { Daemon } from './support/daemon';
import { eventually } from './support/eventually';

test('a missing binary says how to install it', () => {
  expect(() => kubernetesBinary('kube-apiserver', '0.0.0')).toThrow('run .ci/tools');
});

test('a wait ends with the log of a process that died', async () => {
  const daemon = new Daemon('sh', ['-c', 'echo last words >&2; exit 3']);

  await expect(eventually(() => Promise.reject(new Error('not yet')), { daemons: [daemon] })).rejects.toThrow('sh (exit code 3)\nlast words');
});

test('a wait that times out gives the last failure', async () => {
  await expect(eventually(() => Promise.reject(new Error('not yet')), { timeoutMs: 1 })).rejects.toThrow('after 1 ms: Error: not yet');
});
