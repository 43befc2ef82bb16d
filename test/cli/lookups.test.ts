import { at, command } from './command';
import { RULES } from '../../src/core/rules';

describe('explain', () => {
  const explain = async (name: string) => (await command(['explain', name])).stdout;

  test("gives a rule's reason, and whether it can be waived", async () => {
    expect(await explain('flag-removed')).toContain(RULES['flag-removed']);
    expect(await explain('waiver-unused')).toContain('cannot be waived');
  });

  test.each(['max-empty-bulk-delete', '--max-empty-bulk-delete', '--max-empty-bulk-delete=10'])('tells when %s went, and what replaces it', async (name) => {
    expect(await explain(name)).toMatch(/cluster-autoscaler\n.*1\.33: removed\n {4}instead: .*max-scale-down-parallelism/s);
  });

  test('tells when a gate came, was locked and went', async () => {
    expect(await explain('PodSecurity')).toMatch(/1\.22: alpha, default false\n.*1\.23: beta, default true\n.*1\.25: \w+, locked to true\n.*1\.28: removed/i);
  });

  test('suggests the nearest name', async () => {
    expect(await command(['explain', 'PodSecurty'])).toMatchObject({ status: 2, stderr: expect.stringContaining('PodSecurity') });
  });

  test('takes no property of an object for a name', async () => {
    expect((await command(['explain', 'constructor'])).stderr).toContain('is no rule, flag or feature gate');
  });
});

describe('images', () => {
  test("lists one cloud's pinned images, one a line", async () => {
    const { status, stdout } = await command(['images', ...at('1.34'), '--cloud', 'aws']);
    const lines = stdout.trimEnd().split('\n');
    expect(status).toBe(0);
    expect(lines.map((line) => /^(.*):v1\.34\.\d+@sha256:[0-9a-f]{64}$/.exec(line)?.[1]).sort())
      .toEqual(['registry.k8s.io/autoscaling/cluster-autoscaler', 'registry.k8s.io/kube-controller-manager', 'registry.k8s.io/provider-aws/cloud-controller-manager']);
  });

  test('keeps its notes off standard output', async () => {
    const { stdout, stderr } = await command(['images', ...at('1.34')]);
    expect(stdout).toMatch(/^(\S+\n)+$/);
    expect(stderr).toContain('note: no digest is known for mcr.microsoft.com');
  });

  test.each([[at('1.60')], [[...at('1.34'), '--cloud', 'acme']], [[]]])('cannot run with %j', async (options) => {
    expect(await command(['images', ...options])).toMatchObject({ status: 2, stdout: '' });
  });
});
