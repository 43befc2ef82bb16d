import { join } from 'node:path';
import { MANIFESTS, OLD_FLAG } from './support/manifests';
import { CDK8S_PROJECT } from './support/places';
import { CDK8S_IMPORTS, cdk8sProgram, folderIn, runProgram } from './support/programs';
import { eachNode, run } from './support/run';

const BIN = join(CDK8S_PROJECT, 'node_modules', '.bin', 'cluster-constructs');

describe.each(eachNode())('the installed command, on Node %s', (_version, node) => {
  const command = (...args) => run(folderIn(CDK8S_PROJECT, MANIFESTS), [BIN, ...args], node);

  test('check passes what the constructs wrote', async () => {
    const { folder } = await runProgram(CDK8S_PROJECT, node, 'cjs', CDK8S_IMPORTS, cdk8sProgram());
    const outcome = await command('check', join(folder, 'dist'), '--kubernetes-version', '1.34', '--strict');
    expect(outcome).toMatchObject({ status: 0, stdout: expect.stringContaining('cluster-autoscaler') });
  });

  test('check refuses a removed flag', async () => {
    expect(await command('check', 'broken.yaml')).toMatchObject({ status: 1, stdout: expect.stringContaining('flag-removed') });
  });

  test('upgrade lists what will break', async () => {
    expect(await command('upgrade', 'sound.yaml', '--from', '1.30', '--to', '1.32')).toMatchObject({ status: 1, stdout: expect.stringContaining(OLD_FLAG) });
  });

  test("explain gives a flag's history", async () => {
    expect(await command('explain', OLD_FLAG)).toMatchObject({ status: 0, stdout: expect.stringMatching(/kube-controller-manager[^]*1\.31/) });
  });

  test('images lists pinned images', async () => {
    expect(await command('images', '--kubernetes-version', '1.34')).toMatchObject({ status: 0, stdout: expect.stringContaining('/cluster-autoscaler:v1.34.') });
  });
});
