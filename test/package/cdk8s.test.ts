import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { controllerManagerPod, MANIFESTS, OLD_FLAG } from './support/manifests';
import { CDK8S_PROJECT } from './support/places';
import { CDK8S_IMPORTS, cdk8sProgram, folderIn, FORMATS, MISSPELT_FLAG, REFUSAL, runProgram } from './support/programs';
import { eachNode } from './support/run';

const outputOf = (folder) => join(folder, 'dist', 'addons.k8s.yaml');

test('installing the package installs no Pulumi', () => {
  const installed = Object.keys(JSON.parse(readFileSync(join(CDK8S_PROJECT, 'package-lock.json'), 'utf8')).packages);
  expect(installed).toContain('node_modules/cdk8s');
  expect(installed.filter((path) => path.includes('@pulumi'))).toEqual([]);
});

describe.each(eachNode())('on Node %s', (_version, node) => {
  describe.each(FORMATS)('a .%s program', (format) => {
    const program = (imports, body) => runProgram(CDK8S_PROJECT, node, format, imports, body);

    test('synthesizes the add-ons, and text that looks like a number stays quoted', async () => {
      const { folder, status, stderr } = await program(CDK8S_IMPORTS, cdk8sProgram("pod: { podAnnotations: { mode: '0o755', mask: '0X1F' } }"));
      expect({ status, stderr }).toEqual({ status: 0, stderr: '' });

      const written = readFileSync(outputOf(folder), 'utf8');
      const workloads = parseAllDocuments(written).map((document) => document.toJS()).filter(({ spec }) => spec?.template);
      expect(workloads.map(({ spec }) => spec.template.spec.containers[0].image)).toEqual([
        expect.stringContaining('/cloud-controller-manager:v1.34.'),
        expect.stringContaining('/cluster-autoscaler:v1.34.'),
      ]);
      expect(written).toContain('mode: "0o755"');
      expect(written).toContain('mask: "0X1F"');
    });

    test('with a misspelt flag is refused, and writes nothing', async () => {
      const { folder, status, stderr } = await program(CDK8S_IMPORTS, cdk8sProgram(MISSPELT_FLAG));
      expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(REFUSAL) });
      expect(existsSync(outputOf(folder))).toBe(false);
    });

    test('uses the policies without Pulumi', async () => {
      const resource = { type: 'kubernetes:core/v1:Pod', urn: 'pod', props: controllerManagerPod('1.34.0') };
      const outcome = await program({ 'cluster-constructs/policy': 'clusterPolicies' }, `
        for (const policy of clusterPolicies({ kubernetesVersion: '1.34' })) policy.validateResource?.(${JSON.stringify(resource)}, console.log);`);
      expect(outcome).toMatchObject({ status: 0, stdout: expect.stringContaining(OLD_FLAG) });
    });

    test('that loads the Pulumi entry is told what to install', async () => {
      const outcome = await program({ 'cluster-constructs/pulumi': 'TargetCluster' }, '');
      expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining('npm install @pulumi/pulumi') });
    });
  });

  test.each([['sound.yaml', [], 'success'], ['broken.yaml', ['flag-removed'], 'failure']])('the validation plugin judges %s', async (file, rules, verdict) => {
    const manifest = join(folderIn(CDK8S_PROJECT, MANIFESTS), file);
    // By the package's folder, as cdk8s-cli loads it, which does not go through `exports`.
    const outcome = await runProgram(CDK8S_PROJECT, node, 'cjs', { '../node_modules/cluster-constructs': 'ValidationPlugin' }, `
      new ValidationPlugin({}).validate({
        manifests: [${JSON.stringify(manifest)}],
        logger: { log() {} },
        report: { addViolation: ({ ruleName }) => console.log(ruleName), submit: console.log },
      });`);
    expect(outcome).toMatchObject({ status: 0, stdout: `${[...rules, verdict].join('\n')}\n` });
  });
});
