import { withGoogleCluster } from './support/google-cluster';
import { LATE_MS } from './support/google/mesh-controller';
import { expectMeshReady, MISSING_KIND } from './support/mesh-expectations';

const EXAMPLE = 'examples/pulumi/gke-mesh/index.ts';
const FIXTURE = 'test/real/fixtures/pulumi/mesh.ts';
const LATE = { definitionDelayMs: LATE_MS };

// Jest runs each describe block by itself, so there is none: the slow waits overlap.
test.concurrent.each(['automatic', 'manual'])('the %s mesh outwaits a late definition, and holds the workload back', (mode) => withGoogleCluster(LATE, async (cluster) => {
  const stack = cluster.stackOf(EXAMPLE).configure({ manual: String(mode === 'manual') });
  await stack.preview();
  expect(cluster.cloud.calls).toEqual([]);

  await stack.up();

  await expectMeshReady(cluster, 'asm-managed');
  const { metadata } = (await cluster.plane.kubectl.get('deployments', '--namespace=shop')).items[0];
  // Timestamps are cut to the second.
  expect(Date.parse(metadata.creationTimestamp) + 1000).toBeGreaterThan(cluster.meshController.reconciledAt!);
}));

test.concurrent('the same resources with dependsOn alone fail on a late definition', () => withGoogleCluster(LATE, async ({ stackOf, cloud }) => {
  const stack = stackOf(FIXTURE).configure({ manual: 'true', gate: JSON.stringify({ enabled: false }) });

  await expect(stack.up()).rejects.toThrow(MISSING_KIND);
  expect(cloud.calls).toContain('create FeatureMembership');
}));

test.concurrent('a gate that times out fails the up and names the gcloud command, and a later up recovers', () => {
  return withGoogleCluster({ definitionDelayMs: Infinity }, async ({ stackOf, plane, meshController }) => {
    const stack = stackOf(FIXTURE).configure({ gate: JSON.stringify({ definitionTimeoutSeconds: 10, readyTimeoutSeconds: 20 }) });

    const failure = await stack.up().then(() => 'the up passed', String);

    expect(failure).toContain('DeadlineExceeded');
    expect(failure).toContain('gcloud container fleet mesh describe --project demo');

    meshController.definitionDelayMs = 0;
    await plane.eventually(() => expect(meshController.reconciledAt).toBeDefined());
    expect((await stack.up()).changes).toMatchObject({ replace: 1 });
  });
});

test.concurrent('destroying a cluster of another project leaves what the fleet shares', () => withGoogleCluster({}, async ({ stackOf, plane, cloud }) => {
  const stack = stackOf(FIXTURE).configure({ manual: 'true', clusterProject: 'tenant' });
  await stack.up();

  await stack.destroy();

  expect(cloud.calls.filter((call) => call.startsWith('delete'))).toEqual(['delete FeatureMembership', 'delete Membership', 'delete Cluster']);
  expect(cloud.resources.map(({ id }) => id)).toEqual(expect.arrayContaining([
    'demo/mesh.googleapis.com',
    'tenant/mesh.googleapis.com',
    'projects/demo/locations/global/features/servicemesh',
    expect.stringContaining('tenant/roles/anthosservicemesh.serviceAgent'),
  ]));
  const namespaces = (await plane.kubectl.run(['get', 'namespaces', '--output=name'])).stdout;
  expect(namespaces).toContain('istio-system');
  expect(namespaces).not.toContain('mesh-gate');
  expect((await plane.kubectl.get('controlplanerevisions', '--all-namespaces')).items).toEqual([]);
}));
