import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PULUMI_PROJECT } from './support/places';
import { FORMATS, MISSPELT_FLAG, PULUMI_IMPORTS, pulumiProgram, REFUSAL, runProgram } from './support/programs';
import { eachNode } from './support/run';

/** Prints each resource that the program registers. */
const underMocks = (body) => `
  runtime.setMocks({
    newResource({ type, name, inputs }) {
      console.log(type, inputs.spec?.template?.spec.containers[0].image ?? '');
      return { id: name, state: inputs };
    },
    call: ({ inputs }) => inputs,
  }).then(() => { ${body} });`;

test("the project does not have Pulumi's Google package", () => {
  expect(existsSync(join(PULUMI_PROJECT, 'node_modules', '@pulumi', 'gcp'))).toBe(false);
});

describe.each(eachNode())('on Node %s', (_version, node) => {
  describe.each(FORMATS)('a .%s program', (format) => {
    const program = (imports, body) => runProgram(PULUMI_PROJECT, node, format, { '@pulumi/pulumi': 'runtime', ...imports }, underMocks(body));

    test('registers the add-ons', async () => {
      const { status, stdout, stderr } = await program(PULUMI_IMPORTS, pulumiProgram());
      expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
      expect(stdout).toMatch(/^kubernetes:apps\/v1:DaemonSet \S+\/cloud-controller-manager:v1\.34\./m);
      expect(stdout).toMatch(/^kubernetes:apps\/v1:Deployment \S+\/cluster-autoscaler:v1\.34\./m);
    });

    test('with a misspelt flag is refused', async () => {
      const { status, stdout, stderr } = await program(PULUMI_IMPORTS, pulumiProgram(MISSPELT_FLAG));
      expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(REFUSAL) });
      expect(stdout).not.toContain('cluster-autoscaler:v');
    });

    test('with a mesh fleet is told what to install', async () => {
      const outcome = await program({ 'cluster-constructs/pulumi': 'MeshFleet' }, "new MeshFleet('fleet', { project: 'demo-project' });");
      expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining('npm install @pulumi/gcp') });
    });
  });
});
