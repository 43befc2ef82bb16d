import { at, check, checkJson, documents, folderOf } from '../cli/command';
import { autoscaler, awsController, BOOTS, clusterApi, EXTERNAL_KUBELET, grant, kops, kubeadm, workload } from '../cli/manifests';

describe('external kubelets', () => {
  const cluster = clusterApi('a', 'v1.34.3', EXTERNAL_KUBELET);
  const MISSING = ['ccm-missing cloud-controller-manager'];

  test('with no cloud controller manager are a warning, and an error when the input is complete', async () => {
    expect(await check(cluster)).toMatchObject({ status: 0, warnings: MISSING });
    expect(await check(cluster, '--complete')).toMatchObject({ status: 1, errors: MISSING });
  });

  test('are content with a Helm chart that installs one', async () => {
    const proxy = { apiVersion: 'addons.cluster.x-k8s.io/v1alpha1', kind: 'HelmChartProxy', spec: { chartName: 'cloud-provider-azure', clusterSelector: { matchLabels: { ccm: 'external' } } } };
    expect((await check([...cluster, proxy], '--complete')).findings).toEqual([]);
  });

  test('are only a warning while a file is unreadable, since the controller may be in it', async () => {
    expect(await check(`${documents(...cluster)}\n---\na: [`, '--complete')).toMatchObject({ status: 2, errors: [], warnings: MISSING });
  });
});

test("Azure's controller without cloud-node needs the node manager", async () => {
  const args = ['--controllers=*,-cloud-node', '--configure-cloud-routes=false', '--enable-dynamic-reloading=true'];
  const controller = workload({ image: 'mcr.microsoft.com/oss/v2/kubernetes/azure-cloud-controller-manager:v1.35.9', command: ['cloud-controller-manager'], args }, BOOTS);
  expect((await check([controller], ...at('1.35'), '--complete')).errors).toEqual(['node-manager-missing']);
});

describe('pod ranges', () => {
  const cluster = kubeadm('v1beta4', 'ClusterConfiguration', { kubernetesVersion: 'v1.34.3', networking: { podSubnet: '10.0.0.0/16' } });

  test('have to agree between the allocator and the writer of routes', async () => {
    const routing = (range: string) => check([cluster, awsController('v1.34.3', ['--configure-cloud-routes=true', `--cluster-cidr=${range}`])]);
    expect((await routing('10.0.0.0/16')).errors).toEqual([]);
    expect((await routing('10.1.0.0/16')).errors).toEqual(['cidr-conflict cluster-cidr']);
  });

  test('cannot be given out twice', async () => {
    const args = ['--cloud-provider=gce', '--allocate-node-cidrs=true', '--cluster-cidr=10.0.0.0/16'];
    const controller = workload({ image: 'registry.k8s.io/cloud-provider-gcp/cloud-controller-manager:v34.2.0', args }, BOOTS);
    expect((await check([cluster, controller])).errors).toEqual(['cidr-conflict allocate-node-cidrs']);
  });
});

describe('RBAC', () => {
  const groups = ['', 'apps', 'batch', 'policy', 'storage.k8s.io', 'coordination.k8s.io'];

  test('is judged for the release of the image', async () => {
    expect((await check([autoscaler('v1.34.3'), ...grant(...groups)], ...at('1.34'))).errors).toEqual([]);
    expect((await check([autoscaler('v1.35.0'), ...grant(...groups)], ...at('1.35'))).errors.sort())
      .toEqual(['rbac-missing deviceclasses', 'rbac-missing resourceclaims', 'rbac-missing resourceslices']);
  });

  test('is only a warning when the release is a guess', async () => {
    const { errors, warnings } = await check([autoscaler('build-7'), ...grant(...groups)], ...at('1.35'));
    expect(errors).toEqual([]);
    expect(warnings).toContain('rbac-missing deviceclasses');
  });

  test('is unknown, not missing, when it is not in the input', async () => {
    const { errors, warnings } = await check([autoscaler('v1.34.3')], ...at('1.34'));
    expect(errors).toEqual([]);
    expect(warnings).toContain('not-checked rbac');
  });

  test('is found in another file', async () => {
    const folder = folderOf({ 'a.yaml': documents(awsController()), 'b.yaml': documents(...grant('')) });
    expect(new Set((await checkJson([folder, ...at('1.34')])).errors)).toEqual(new Set(['rbac-missing leases']));
  });
});

describe('a custom resource', () => {
  const definition = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', metadata: { name: 'widgets.example.com' }, spec: { group: 'example.com', names: { kind: 'Widget' } } };
  const widget = (metadata = {}) => ({ apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'a', ...metadata } });

  test('ahead of its definition is an error', async () => {
    expect((await check([widget(), definition])).errors).toEqual(['crd-order Widget']);
    expect((await check([definition, widget()])).findings).toEqual([]);
  });

  test('in an earlier file is a warning', async () => {
    expect(await checkJson([folderOf({ 'a.yaml': documents(widget()), 'b.yaml': documents(definition) })])).toMatchObject({ errors: [], warnings: ['crd-order Widget'] });
  });

  test.each([{ uid: '1' }, { annotations: { 'argocd.argoproj.io/sync-wave': '1' } }])('with %j is in order', async (metadata) => {
    expect((await check([widget(metadata), definition])).findings).toEqual([]);
  });
});

describe('a mesh revision', () => {
  const revision = { apiVersion: 'mesh.cloud.google.com/v1beta1', kind: 'ControlPlaneRevision', metadata: { name: 'asm-managed', namespace: 'istio-system' }, spec: { type: 'managed_service', channel: 'regular' } };
  const membership = { apiVersion: 'gkehub.cnrm.cloud.google.com/v1beta1', kind: 'GKEHubMembership', metadata: { name: 'prod' } };

  test('before its membership is an error, and after it with no gate a warning', async () => {
    expect((await check([revision, membership])).errors).toEqual(['mesh-order ControlPlaneRevision']);
    expect(await check([membership, revision])).toMatchObject({ errors: [], warnings: expect.arrayContaining(['mesh-order ControlPlaneRevision']) });
  });

  test('with no membership is an error only when the input is complete', async () => {
    expect((await check([revision])).errors).toEqual([]);
    expect((await check([revision], '--complete')).errors).toEqual(['membership-missing ControlPlaneRevision']);
  });
});

describe('node-group bounds', () => {
  const bound = (name: string) => `cluster.x-k8s.io/cluster-api-autoscaler-node-group-${name}-size`;
  const sized = (min: unknown, max: unknown) => ({ name: 'a', annotations: { [bound('min')]: min, [bound('max')]: max } });
  const group = (min: unknown, max: unknown, replicas?: number) => ({ apiVersion: 'cluster.x-k8s.io/v1beta2', kind: 'MachinePool', metadata: sized(min, max), spec: { replicas } });

  test.each([
    ['2', '5', 2, []], ['2', '5', undefined, []], ['${MIN}', '5', 0, []],
    ['2', '5', 1, ['error']], ['5', '2', 3, ['error']], [2, 5, 3, ['error']],
    ['2', '5', 6, ['warning']], ['2', undefined, 3, ['warning']],
  ])('%j to %j with %j replicas give %j', async (min, max, replicas, severities) => {
    expect((await check([group(min, max, replicas)])).findings.map(({ severity }) => severity)).toEqual(severities);
  });

  test('may be above the replicas when the autoscaler enforces the minimum', async () => {
    expect((await check([group('2', '5', 1), autoscaler('v1.34.3', '--enforce-node-group-min-size')], ...at('1.34'))).errors).toEqual([]);
  });

  test('are judged in a topology and in kops too', async () => {
    const topology = { version: 'v1.34.3', workers: { machineDeployments: [{ name: 'a', metadata: sized('2', '5'), replicas: 1 }] } };
    expect((await check([{ apiVersion: 'cluster.x-k8s.io/v1beta1', kind: 'Cluster', spec: { topology } }])).errors).toEqual(['node-group-bounds']);
    expect((await check([{ ...kops('1.34.3', { minSize: 3, maxSize: 2 }), kind: 'InstanceGroup' }])).errors).toEqual(['node-group-bounds minSize']);
  });
});
