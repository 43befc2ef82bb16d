import fc from 'fast-check';
import { AutoscalerProvider, AzureCredentials, CloudControllerManager, CloudProvider, ClusterAutoscaler, ClusterResourceSet, ResourceSetPayload } from '../../src';
import { autoscaler, AUTOSCALER_PROVIDERS, build, ccm, CLOUD_PROVIDERS, clusterAt, expectRefusal, SEEDED } from '../support/synth';

test.each([
  [{ scaleDownUneededTime: '5m' }, 'did you mean scaleDownUnneededTime'],
  [{ pod: { tolerations: [{ keyy: 'a' }] } }, 'pod.tolerations[0].keyy'],
  [{ tolerations: [] }, 'use pod.tolerations'],
  [{ extraArgs: {} }, 'use flags'],
  [{ pod: { securityContext: {} } }, 'containerSecurityContext'],
  [{ disruptionBudget: false }, '{ enabled: false }'],
  [{ pod: { replicas: '2' } }, 'pod.replicas is "2"'],
  [{ pod: { labels: { version: 1.3 } } }, 'the number 1.3'],
  [{ pod: { resources: { request: {} } } }, 'did you mean requests'],
  [{ flags: { v: {} } }, 'flags["v"] is an object'],
  [{ flags: { 'a b': 1 } }, 'a flag name'],
  [{ flags: { expander: ['priority', 'random'] }, priorities: [{ priority: 1, names: ['nodes'] }], expanders: undefined }, 'keeps only one value'],
  [{ versionedFlags: [{ maxVersion: 1.30, flags: {} }] }, "'1.30'"],
  [{ cloudProvider: 'aws' }, 'AutoscalerProvider.aws()'],
  [{ cloudProvider: CLOUD_PROVIDERS.aws }, 'not made by AutoscalerProvider'],
  [{ cloudProvider: AutoscalerProvider.gce(undefined) }, 'cloudProvider is undefined'],
  [{ cluster: { name: 'a', kubernetesVersion: '1.34' } }, 'new TargetCluster'],
  [{ cluster: undefined }, 'cluster is missing'],
  [{ version: '1.33' }, 'a release in full'],
])('%j is refused by name', (props, mention) => {
  expect(autoscaler(props).errors).toContainEqual(expect.objectContaining({ rule: 'prop-invalid' }));
  expect(autoscaler(props).errors.map(({ message, fix }) => `${message} ${fix}`).join()).toContain(mention);
});

test('a credential given in place of its reference is not shown', () => {
  const credentials = AzureCredentials.servicePrincipal({ tenantId: 't', clientId: 'c', clientSecret: 'hunter2' as any });
  const result = autoscaler({ cloudProvider: AutoscalerProvider.azure({ subscriptionId: 's', resourceGroup: 'g', credentials }) });
  expectRefusal(result, 'prop-invalid', 'clientSecret');
  expect(JSON.stringify(result.findings)).not.toContain('hunter2');
});

test('a cycle is refused', () => {
  const volume: any = {};
  Object.assign(volume, { left: volume, right: volume });
  expect(autoscaler({ pod: { volumes: [volume] } }).errors[0].message).toContain('at most 64 levels');
});

test('a getter of a construct that could not be rendered gives the cause', () => {
  expect(() => ccm({ cloudProvider: CloudProvider.gce({} as any) }).construct.image).toThrow('cloudProvider.project is missing');
});

test.each([
  [ClusterAutoscaler, { cloudProvider: AUTOSCALER_PROVIDERS.gce }, ['priorities', 'expanders', 'serviceMonitor', 'port']],
  [CloudControllerManager, { cloudProvider: CLOUD_PROVIDERS.azure }, ['podNetwork', 'apiServer', 'nodeManager', 'securePort']],
])('no value in any prop makes %p throw', (Construct, base, own) => {
  const keys = fc.constantFrom(...own, 'cluster', 'cloudProvider', 'pod', 'flags', 'versionedFlags', 'omitFlags', 'patches', 'waivers', 'image', 'version');
  fc.assert(fc.property(keys, fc.anything(), (key, value) => {
    expect(build(Construct, { cluster: clusterAt(), ...base, [key]: value }).findings).toBeInstanceOf(Array);
  }), SEEDED);
});

test("a payload's faults say which payload", () => {
  const payload = [ResourceSetPayload.clusterAutoscaler(undefined)];
  expectRefusal(build(ClusterResourceSet, { name: 'a', namespace: 'b', clusterSelector: { a: 'b' }, payload }), 'prop-invalid', 'payload[0]: props is undefined');
});
