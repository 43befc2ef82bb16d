import { clusterPolicies } from '../../src/policy';
import { autoscaler, AUTOSCALER_PROVIDERS, ccm, CLOUD_PROVIDERS } from '../support/synth';
import { errorsOf, resourceOf, violations } from './support';

const REMOVED = '--max-empty-bulk-delete=20';
const judged = (objects, options = {}) => violations(objects.map((object) => resourceOf(object)), options);
const narrow = (role) => role.rules.forEach((rule) => (rule.resources = rule.resources.filter((name) => name !== 'volumeattachments')));

const externalManager = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'manager' },
  spec: { containers: [{ name: 'manager', image: 'registry.k8s.io/kube-controller-manager:v1.34.3', command: ['kube-controller-manager', '--cloud-provider=external'] }] },
};

test('our own components pass on every cloud, each object alone and all together', () => {
  for (const cloudProvider of Object.values(CLOUD_PROVIDERS)) expect(errorsOf(ccm({ cloudProvider }).objects, { complete: true })).toEqual([]);
  for (const cloudProvider of Object.values(AUTOSCALER_PROVIDERS)) expect(errorsOf(autoscaler({ cloudProvider }).objects, { complete: true })).toEqual([]);
});

test('errors are mandatory and warnings advisory', () => {
  expect(clusterPolicies({ kubernetesVersion: '1.34' }).map(({ name, enforcementLevel }) => [name, enforcementLevel])).toEqual([
    ['cluster-components-start', 'mandatory'],
    ['cluster-components-agree', 'mandatory'],
    ['cluster-components-warnings', 'advisory'],
  ]);
});

test("an object's own fault is reported once, by the policy that can prevent its creation", () => {
  const { objects, args } = autoscaler();
  args.push(REMOVED);
  expect(judged(objects)).toMatchObject({ start: [expect.stringMatching(/^urn:Deployment flag-removed: .*Fix: /)], agree: [] });
});

test('a fault across objects is reported on the workload', () => {
  const { objects, one } = autoscaler();
  narrow(one('ClusterRole'));
  expect(judged(objects)).toMatchObject({ start: [], agree: [expect.stringMatching(/^urn:Deployment rbac-missing: .*volumeattachments/)] });
});

test("one provider's role does not stand in for another's", () => {
  const [narrowed, sound] = [autoscaler(), autoscaler()];
  narrow(narrowed.one('ClusterRole'));
  const under = (urn, { objects }) => objects.map((object) => resourceOf(object, { urn, provider: { urn } }));
  expect(violations([...under('east', narrowed), ...under('west', sound)]).agree).toEqual([expect.stringMatching(/^east rbac-missing/)]);
});

test('a missing companion is a warning, and an error in a complete stack', () => {
  const missing = expect.stringContaining('ccm-missing');
  expect(judged([externalManager])).toMatchObject({ start: [], agree: [], warnings: expect.arrayContaining([missing]) });
  expect(judged([externalManager], { complete: true })).toMatchObject({ start: [], agree: [missing] });
});

test('a Helm release of a cloud controller manager counts as one', () => {
  const release = resourceOf({ chart: 'aws-cloud-controller-manager' }, { type: 'kubernetes:helm.sh/v3:Release' });
  expect(violations([resourceOf(externalManager), release], { complete: true }).agree).toEqual([]);
});

test("a Cluster API template is judged at its machines' version, not at the option's", () => {
  const apiVersion = 'bootstrap.cluster.x-k8s.io/v1beta1';
  const joinConfiguration = { nodeRegistration: { kubeletExtraArgs: { 'container-runtime': 'remote' } } };
  const template = { apiVersion, kind: 'KubeadmConfigTemplate', metadata: { name: 'workers' }, spec: { template: { spec: { joinConfiguration } } } };
  const machinesAt = (version) => ({
    apiVersion: 'cluster.x-k8s.io/v1beta1',
    kind: 'MachineDeployment',
    metadata: { name: 'workers' },
    spec: { clusterName: 'old', template: { spec: { clusterName: 'old', version, bootstrap: { configRef: { apiVersion, kind: template.kind, name: 'workers' } } } } },
  });
  expect(errorsOf([template, machinesAt('v1.25.3')])).toEqual([]);
  expect(errorsOf([template, machinesAt('v1.34.3')])).toEqual([expect.stringContaining('container-runtime')]);
});

test("the pack's waivers and a component's own both hold", () => {
  const waivers = [{ rule: 'flag-removed', subject: 'max-empty-bulk-delete', reason: 'our build keeps it' }];
  const { objects, args } = autoscaler();
  args.push(REMOVED);
  expect(errorsOf(objects, { waivers })).toEqual([]);
  expect(errorsOf(autoscaler({ flags: { 'max-empty-bulk-delete': 20 }, waivers }).objects)).toEqual([]);
});

test.each(['kubernetes:apps/v1:DeploymentPatch', 'other:index:Deployment'])('a %s is not judged', (type) => {
  const { workload, args } = autoscaler();
  args.push(REMOVED);
  expect(violations([resourceOf(workload, { type })])).toEqual({ start: [], agree: [], warnings: [] });
});

test.each([
  [{}, 'kubernetesVersion'],
  [{ kubernetesVersion: 1.3 }, 'kubernetesVersion'],
  [{ kubernetesVersion: '1.34', waivers: [{ rule: 'flag-removed', reason: '' }] }, 'no reason'],
  [{ kubernetesVersion: '1.34', catalogFiles: ['absent.json'] }, 'absent.json'],
])('the options %j are refused', (options, mention) => {
  expect(() => clusterPolicies(options as never)).toThrow(mention);
});
