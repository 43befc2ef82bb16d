import { ControlPlane } from './support/control-plane';
import { withGoogleCluster } from './support/google-cluster';
import { Manifest } from './support/kubectl';

async function workloadsIn(plane: ControlPlane) {
  const items: Manifest[] = (await plane.kubectl.get('daemonsets,deployments', '--all-namespaces')).items;
  return items.map(({ metadata, spec }) => {
    const [{ image, command = [], args = [] }] = spec.template.spec.containers;
    return { uid: metadata.uid, image, commandLine: [...command, ...args].join(' ') };
  });
}

test.concurrent('the GCE example goes through preview, up, an unchanged up, an upgrade and destroy', () => withGoogleCluster({}, async ({ stackOf, plane, cloud }) => {
  const stack = stackOf('examples/pulumi/gce-addons/index.ts').configure({ kubernetesVersion: '1.33' });

  const { changes: planned } = await stack.preview();
  expect(await workloadsIn(plane)).toEqual([]);

  expect((await stack.up()).changes).toEqual(planned);
  const [ccm, autoscaler] = await workloadsIn(plane);
  expect(ccm.image).toContain('cloud-controller-manager:v33.');
  expect(autoscaler.image).toContain('cluster-autoscaler:v1.33.');
  expect(autoscaler.commandLine).toContain('--nodes=1:9:https://www.googleapis.com/compute/v1/projects/demo/zones/us-east1-b/instanceGroups/workers');

  expect((await stack.up()).changes).toEqual({ same: planned!.create });

  const { changes: upgraded } = await stack.configure({ kubernetesVersion: '1.34' }).up();
  expect(Object.keys(upgraded!).sort()).toEqual(['same', 'update']);
  expect(await workloadsIn(plane)).toMatchObject([
    { uid: ccm.uid, image: expect.stringContaining('cloud-controller-manager:v34.') },
    { uid: autoscaler.uid, image: expect.stringContaining('cluster-autoscaler:v1.34.') },
  ]);

  expect((await stack.destroy()).changes).toEqual({ delete: planned!.create });
  expect(await workloadsIn(plane)).toEqual([]);
  expect(cloud.resources).toEqual([]);
}));

test.concurrent('a bad value that is unknown in preview stops the up before the workload is created', () => withGoogleCluster({}, async ({ stackOf, plane, cloud }) => {
  const stack = stackOf('test/real/fixtures/pulumi/regional-group.ts');
  await stack.preview();

  await expect(stack.up()).rejects.toThrow(/\[autoscaler\] .*regions\/us-east1\/instanceGroups\/workers/);

  expect(cloud.calls).toEqual(['create RegionInstanceGroupManager']);
  expect(await workloadsIn(plane)).toEqual([]);
}));

test.concurrent('a secret reaches the cluster, and stays encrypted in the state', () => withGoogleCluster({}, async ({ stackOf, plane }) => {
  const stack = stackOf('test/real/fixtures/pulumi/secret-project.ts');

  const { output } = await stack.up();

  expect(await workloadsIn(plane)).toMatchObject([{ commandLine: expect.stringContaining('projects/confidential-project/') }]);
  expect(stack.storedText()).toContain('"ciphertext"');
  expect(`${stack.storedText()}\n${output}`.split('\n').filter((line) => line.includes('confidential-project'))).toEqual([]);
}));
