import { AutoscalerProvider, AzureCredentials, ClusterApiPlacement, Expander } from '../../../src';
import { autoscaler, AUTOSCALER_PROVIDERS, expectRefusal, secret } from '../../support/synth';

const granted = (rules) => rules.flatMap(({ resources }) => resources);
const grantedBy = ({ objects }) => granted(objects.flatMap(({ rules }) => rules ?? []));

test.each([['volumeattachments', '1.31', '1.32'], ['resourceslices', '1.34', '1.35'], ['namespaces', '1.21', '1.22']])('%s is granted after %s, from %s', (resource, before, from) => {
  expect(grantedBy(autoscaler({}, before))).not.toContain(resource);
  expect(grantedBy(autoscaler({}, from))).toContain(resource);
});

test('roles follow the release and the flags, not the cluster', () => {
  expect(grantedBy(autoscaler({ version: 'v1.31.5' }, '1.32'))).not.toContain('volumeattachments');
  expect(grantedBy(autoscaler({ flags: { 'enable-provisioning-requests': true } }))).toContain('provisioningrequests');
});

test.each([
  [ClusterApiPlacement.selfManaged(), [], ['nodes', 'machines'], []],
  [ClusterApiPlacement.inManagementCluster(secret), ['clusterapi-cloud-config-authoritative', 'kubeconfig'], ['machines'], ['nodes']],
  [ClusterApiPlacement.inWorkloadCluster(secret), ['cloud-config'], ['nodes'], ['machines']],
  [ClusterApiPlacement.elsewhere(secret), ['kubeconfig'], [], ['nodes', 'machines']],
  [ClusterApiPlacement.elsewhere(secret, secret), ['cloud-config', 'kubeconfig'], [], ['nodes', 'machines']],
])('Cluster API placement %# has its flags, and rights where they belong', (placement, flags, own, remote) => {
  const result = autoscaler({ cloudProvider: AutoscalerProvider.clusterApi({ placement }) });
  const telling = (resources) => resources.filter((resource) => ['nodes', 'machines'].includes(resource));
  expect(result.args.map((flag) => flag.slice(2, flag.indexOf('='))).filter((name) => name.includes('config'))).toEqual(flags);
  expect([telling(grantedBy(result)), telling(granted(result.construct.kubeconfigRules))]).toEqual([own, remote]);
  expect(result.findings).toEqual([]);
});

test('priorities are anchored, escaped and keyed by integers', () => {
  const result = autoscaler({ priorities: [{ priority: 1, patterns: ['.*'] }, { priority: 20, names: ['nodes'] }] });
  expect(result.one('ConfigMap').data.priorities).toBe('20:\n  - ^nodes\\.dev\\.k8s\\.local$\n1:\n  - .*\n');
  expect(result.args).toContain('--expander=priority,least-waste');
  expect(result.findings).toEqual([]);
});

test('priorities that would do nothing are reported', () => {
  expect(autoscaler({ priorities: [{ priority: 1, names: ['ndoes'] }] }).findings)
    .toMatchObject([{ rule: 'expander-priorities', severity: 'warning', fix: expect.stringContaining('did you mean nodes') }]);
  expectRefusal(autoscaler({ priorities: [{ priority: 1, names: ['nodes'] }], expanders: [Expander.RANDOM] }), 'prop-conflict', 'Expander.PRIORITY');
  expect(autoscaler({ expanders: [Expander.PRIORITY] }).rules).toEqual(['warning expander-priorities']);
  expect(autoscaler({ priorities: [{ priority: 1, patterns: ['(?!a)'] }] }).findings[0].message).toContain('look-arounds');
});

test.each([{ port: 9090 }, { flags: { address: ':9090' } }])('the probe and the Service follow %j', (props) => {
  const result = autoscaler({ ...props, serviceMonitor: { interval: '30s' } });
  expect(result.container.ports).toEqual([{ name: result.container.livenessProbe.httpGet.port, containerPort: 9090, protocol: 'TCP' }]);
  expect(result.one('Service').spec.ports[0].port).toBe(9090);
  expect(result.one('ServiceMonitor').spec.endpoints).toEqual([{ port: 'http', path: '/metrics', interval: '30s' }]);
});

test('the disruption budget has the API version of the cluster, and can be left out', () => {
  expect(['1.20', '1.21'].map((version) => autoscaler({}, version).one('PodDisruptionBudget').apiVersion)).toEqual(['policy/v1beta1', 'policy/v1']);
  expect(autoscaler({ disruptionBudget: { enabled: false }, metricsService: { enabled: false } }).objects.at(-1).kind).toBe('Deployment');
});

test('Azure workload identity needs 1.27', () => {
  const credentials = AzureCredentials.workloadIdentity({ tenantId: 't', clientId: 'c' });
  const cloudProvider = AutoscalerProvider.azure({ subscriptionId: 's', resourceGroup: 'g', autoDiscovery: {}, credentials });
  expect(autoscaler({ cloudProvider }, '1.27').findings).toEqual([]);
  expectRefusal(autoscaler({ cloudProvider }, '1.26'), 'prop-conflict', '1.27');
});

test('cloud permissions follow the release', () => {
  expect(autoscaler({}, '1.23').construct.cloudPermissions.actions).not.toContain('ec2:DescribeImages');
  expect(autoscaler().construct.cloudPermissions.actions).toContain('ec2:DescribeImages');
  expect(autoscaler({ cloudProvider: AUTOSCALER_PROVIDERS.gce }).construct.cloudPermissions.actions).toContain('compute.instanceGroupManagers.update');
});
