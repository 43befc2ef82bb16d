import { at, check, documents } from '../cli/command';
import { asList, awsController, clusterApi, EXTERNAL_KUBELET, kops, kubeadm, resourceSet, SCHEDULER_POD } from '../cli/manifests';

const PORT = { port: '0' };
const REMOVED = ['flag-removed port'];

describe('kubeadm', () => {
  test.each([
    ['v1beta1', 'v1.21.2', { 'no-such': 'x' }, 'flag-unknown no-such'],
    ['v1beta2', 'v1.24.3', PORT, REMOVED[0]],
    ['v1beta3', 'v1.30.3', PORT, REMOVED[0]],
    ['v1beta4', 'v1.34.3', asList(PORT), REMOVED[0]],
  ])('%s is judged at its own version, not at the option', async (api, kubernetesVersion, extraArgs, error) => {
    const result = await check([kubeadm(api, 'ClusterConfiguration', { kubernetesVersion, scheduler: { extraArgs } })], ...at('1.20'));
    expect(result).toMatchObject({ errors: [error], recognised: [{ installer: 'kubeadm', kubernetesVersion: kubernetesVersion.slice(1) }] });
  });

  test.each([
    ['a map in v1beta4', 'v1beta4', { v: '2' }, 'extraArgs'],
    ['a list in v1beta3', 'v1beta3', asList({ v: '2' }), 'extraArgs'],
    ['a number for a value', 'v1beta3', { v: 2 }, 'v'],
    ['an API that is gone', 'v1beta2', {}, 'apiVersion'],
  ])('%s is refused', async (_, api, extraArgs, subject) => {
    expect((await check([kubeadm(api, 'ClusterConfiguration', { kubernetesVersion: 'v1.34.3', scheduler: { extraArgs } })])).errors).toEqual([`installer-config ${subject}`]);
  });

  test("the kubelet's and kube-proxy's documents take the cluster's version", async () => {
    const { errors, components } = await check([
      kubeadm('v1beta4', 'InitConfiguration', { nodeRegistration: { kubeletExtraArgs: asList({ 'network-plugin': 'cni' }) } }),
      kubeadm('v1beta4', 'ClusterConfiguration', { kubernetesVersion: 'v1.34.3' }),
      { apiVersion: 'kubelet.config.k8s.io/v1beta1', kind: 'KubeletConfiguration', featureGates: { PodSecurity: true } },
      { apiVersion: 'kubeproxy.config.k8s.io/v1alpha1', kind: 'KubeProxyConfiguration', featureGates: { IPv6DualStack: true } },
    ]);
    expect(errors).toEqual(['flag-removed network-plugin', 'gate-removed PodSecurity', 'gate-removed IPv6DualStack']);
    expect(components).toEqual(['kubelet 1.34.3', 'kube-proxy 1.34.3']);
  });

  test("a running cluster's ConfigMap is read", async () => {
    const ClusterConfiguration = 'apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\nkubernetesVersion: v1.30.3\nscheduler:\n  extraArgs:\n    port: "0"\n';
    expect((await check([{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'kubeadm-config' }, data: { ClusterConfiguration } }])).errors).toEqual(REMOVED);
  });

  test('a frozen imageRepository is refused', async () => {
    const from = (imageRepository: string) => check([kubeadm('v1beta4', 'ClusterConfiguration', { kubernetesVersion: 'v1.34.3', imageRepository })]);
    expect((await from('k8s.gcr.io')).errors).toEqual(['image-frozen k8s.gcr.io']);
    expect((await from('registry.k8s.io')).errors).toEqual([]);
  });

  test('with no version, that is said and nothing is an error', async () => {
    const result = await check([kubeadm('v1beta3', 'ClusterConfiguration', { kubernetesVersion: 'stable', scheduler: { extraArgs: PORT } })]);
    expect(result).toMatchObject({ errors: [], warnings: ['not-checked version'] });
  });
});

test("kind's gates and patches are judged at the node image's version", async () => {
  const patch = 'kind: ClusterConfiguration\nscheduler:\n  extraArgs:\n    port: "0"\n';
  const result = await check([{ apiVersion: 'kind.x-k8s.io/v1alpha4', kind: 'Cluster', featureGates: { PodSecurity: true }, nodes: [{ image: 'kindest/node:v1.33.4', kubeadmConfigPatches: [patch] }] }]);
  expect([...new Set(result.errors)]).toEqual(['gate-removed PodSecurity', ...REMOVED]);
  expect(result.recognised).toMatchObject([{ installer: 'kind', kubernetesVersion: '1.33.4' }]);
});

describe.each([['v1beta1', (flags) => flags], ['v1beta2', asList]])('Cluster API %s', (api, shaped) => {
  const object = (group: string, kind: string, name: string, spec: object) => ({ apiVersion: `${group}cluster.x-k8s.io/${api}`, kind, metadata: { name }, spec });
  const scheduler = (flags) => ({ clusterConfiguration: { scheduler: { extraArgs: shaped(flags) } } });
  const workers = (flags) => object('bootstrap.', 'KubeadmConfigTemplate', 'workers', { template: { spec: { joinConfiguration: { nodeRegistration: { kubeletExtraArgs: shaped(flags) } } } } });

  test('each cluster is judged at its own version', async () => {
    const { findings } = await check([...clusterApi('old', 'v1.22.4', scheduler(PORT), api), ...clusterApi('new', 'v1.34.3', scheduler(PORT), api)]);
    expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject([{ rule: 'flag-removed', object: 'KubeadmControlPlane new-plane' }]);
  });

  test("a worker template is judged at its machines' version", async () => {
    const judge = (version: string) => check([
      ...clusterApi('a', 'v1.34.3', {}, api),
      object('', 'MachineDeployment', 'workers', { clusterName: 'a', template: { spec: { version, bootstrap: { configRef: { kind: 'KubeadmConfigTemplate', name: 'workers' } } } } }),
      workers({ 'cloud-config': '/etc/cloud.conf' }),
    ]);
    expect((await judge('v1.33.4')).errors).toEqual([]);
    expect((await judge('v1.34.3')).errors).toEqual(['flag-removed cloud-config']);
  });

  test('a template on its own is judged at the option', async () => {
    expect((await check([workers({ 'network-plugin': 'cni' })], ...at('1.34'))).errors).toEqual(['flag-removed network-plugin']);
  });

  test("a ClusterClass's templates and patches are judged at the topology's version, and a conditional patch only warns", async () => {
    const reference = { [api === 'v1beta1' ? 'ref' : 'templateRef']: { kind: 'KubeadmControlPlaneTemplate', name: 'plane' } };
    const adding = (flags) => [{ jsonPatches: [{ op: 'add', path: '/spec/template/spec/kubeadmConfigSpec/clusterConfiguration/apiServer/extraArgs', value: shaped(flags) }] }];
    const patches = [{ definitions: adding({ 'cloud-provider': 'external' }) }, { enabledIf: '{{ .old }}', definitions: adding({ 'insecure-port': '0' }) }];
    const { errors, warnings } = await check([
      object('', 'Cluster', 'a', { topology: { version: 'v1.33.4', ...(api === 'v1beta1' ? { class: 'quick' } : { classRef: { name: 'quick' } }) } }),
      object('', 'ClusterClass', 'quick', { controlPlane: reference, patches }),
      object('controlplane.', 'KubeadmControlPlaneTemplate', 'plane', { template: { spec: { kubeadmConfigSpec: scheduler(PORT) } } }),
    ]);
    expect(errors).toEqual(['flag-removed cloud-provider', ...REMOVED]);
    expect(warnings).toEqual(['flag-removed insecure-port']);
  });
});

describe.each(['ConfigMap', 'Secret'] as const)('a ClusterResourceSet with a %s', (kind) => {
  const cluster = clusterApi('a', 'v1.34.3', EXTERNAL_KUBELET);

  test('delivers the cloud controller manager to the clusters that it selects', async () => {
    expect((await check([...cluster, ...resourceSet(kind, documents(awsController()))], '--complete')).errors).toEqual([]);
    expect((await check([...cluster, ...resourceSet(kind, documents(awsController()), 'other')], '--complete')).errors).toEqual(['ccm-missing cloud-controller-manager']);
  });

  test("has its payload judged at the cluster's version", async () => {
    expect((await check([...cluster, ...resourceSet(kind, `${documents(awsController('v1.31.9'))}\n---\n${SCHEDULER_POD}`)])).errors.map((error) => error.split(' ')[0]).sort())
      .toEqual(['flag-removed', 'version-skew']);
  });

  test('is refused when its payload is not YAML', async () => {
    expect((await check(resourceSet(kind, 'a: [b'))).errors).toEqual(['resource-set-invalid']);
  });
});

describe('kops', () => {
  test('fields are judged as the flags that they become', async () => {
    const group = { apiVersion: 'kops.k8s.io/v1alpha2', kind: 'InstanceGroup', metadata: { name: 'nodes' }, spec: { kubelet: { featureGates: { PodSecurity: 'true' } } } };
    const { errors } = await check([kops('1.34.3', { kubeControllerManager: { podEvictionTimeout: '1m', cpuRequest: '100m' } }), group]);
    expect(errors).toEqual(['flag-removed pod-eviction-timeout', 'gate-removed PodSecurity']);
  });

  test('kops brings its own cloud controller manager', async () => {
    expect((await check([kops('1.34.3', { kubelet: { cloudProvider: 'external' } })], '--complete')).errors).toEqual([]);
  });

  test("an add-on's image is judged", async () => {
    const image = 'gcr.io/k8s-staging-cloud-provider-gcp/cloud-controller-manager:master';
    expect((await check([kops('1.34.3', { cloudControllerManager: { image } })])).errors).toEqual([`image-staging ${image}`, `image-floating ${image}`]);
  });

  test('two allocators, as kops sets up on GCE, are only a warning', async () => {
    const ranges = { allocateNodeCIDRs: true, clusterCIDR: '100.96.0.0/11' };
    const spec = { kubeControllerManager: ranges, cloudControllerManager: { ...ranges, cidrAllocatorType: 'CloudAllocator' } };
    expect(await check([kops('1.34.3', spec)])).toMatchObject({ errors: [], warnings: ['cidr-conflict allocate-node-cidrs'] });
  });

  test.each(['3140m', '1k', 3.14])('the quantity %s becomes a decimal number', async (auditWebhookBatchThrottleQps) => {
    expect((await check([kops('1.34.3', { kubeAPIServer: { auditWebhookBatchThrottleQps } })])).errors).toEqual([]);
  });
});
