import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from './support/command';
import { GoogleCluster, withGoogleCluster } from './support/google-cluster';
import { LATE_MS } from './support/google/mesh-controller';
import { expectMeshReady, MISSING_KIND } from './support/mesh-expectations';
import { ROOT } from './support/root';
import { objectsIn } from './support/synthesize';

const EXAMPLE = 'examples/cdk8s/main.ts';
const MANUAL = 'test/real/fixtures/manual-mesh.ts';
const WAIT_MS = LATE_MS + 120_000;

async function synthesizeMesh({ plane }: GoogleCluster, app: string) {
  const outdir = join(plane.directory, 'dist');
  await runCommand(process.execPath, ['--require', 'tsx/cjs', app], { cwd: ROOT, env: { CDK8S_OUTDIR: outdir } });
  const read = (name: string) => readFileSync(join(outdir, name), 'utf8');
  return {
    files: readdirSync(outdir).filter((name) => /mesh.*\.yaml$/.test(name)).sort().map(read),
    waitCommands: read('mesh-prod.wait.sh').trim().split('\n'),
  };
}

function withLateDefinition(test: (cluster: GoogleCluster) => Promise<void>) {
  return withGoogleCluster({ definitionDelayMs: LATE_MS, configConnector: true }, (cluster) => {
    cluster.cloud.create('Cluster', { name: 'prod', location: 'us-central1' });
    return test(cluster);
  });
}

describe('with a definition that arrives late', () => {
  test.concurrent.each([
    ['automatic', EXAMPLE, 'asm-managed'],
    ['manual', MANUAL, 'asm-managed-stable'],
  ])('the %s mesh passes its first apply, with a wait after each gate', (_, app, revision) => withLateDefinition(async (cluster) => {
    const { files, waitCommands } = await synthesizeMesh(cluster, app);

    for (const yaml of files) {
      await cluster.plane.kubectl.apply(yaml);
      if (objectsIn(yaml).some(({ kind }) => kind === 'Job')) await cluster.plane.kubectl.shell(waitCommands.shift()!, WAIT_MS);
    }

    expect(waitCommands).toEqual([]);
    await expectMeshReady(cluster, revision);
  }));

  test.concurrent('the manual mesh fails when its files are applied at once', () => withLateDefinition(async (cluster) => {
    const { files } = await synthesizeMesh(cluster, MANUAL);

    await expect(cluster.plane.kubectl.apply(files.join('\n---\n'))).rejects.toThrow(MISSING_KIND);
  }));
});
