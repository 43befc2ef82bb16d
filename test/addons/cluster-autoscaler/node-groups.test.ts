import { AutoscalerProvider, AwsNodeGroup, AzureNodeGroup, GceNodeGroup, TargetCluster } from '../../../src';
import { kopsGceGroupName, kopsGroupName } from '../../../src/addons/cluster-autoscaler/kops-names';
import { vectors } from '../../fixtures/node-group-names.json';
import { autoscaler, AUTOSCALER_PROVIDERS, expectRefusal, sizes, withArgs } from '../../support/synth';

const nodesOf = ({ args }) => args.filter((flag) => flag.startsWith('--nodes='));
const URL = 'https://www.googleapis.com/compute/v1/projects/demo/zones/us-east1-b/instanceGroups/web';
const onGce = (...nodeGroups) => autoscaler({ cloudProvider: AutoscalerProvider.gce({ project: 'demo', nodeGroups }) });
const azureGroup = { subscriptionId: 's', resourceGroup: 'g' };

test.each(vectors as any[])('kops vector $id holds', ({ kind, input, expected }) => {
  const { clusterName, instanceGroup: name, project, zones, minSize, maxSize } = input;
  if (kind === 'gce-nodes-flags') {
    const cloudProvider = AutoscalerProvider.gce({ project, nodeGroups: [GceNodeGroup.fromKops({ name, zones, minSize, maxSize })] });
    const result = autoscaler({ cluster: new TargetCluster({ name: clusterName, kubernetesVersion: '1.34' }), cloudProvider });
    expect([nodesOf(result), result.findings]).toEqual([expected, []]);
  } else {
    expect(kind === 'gce-mig-name' ? kopsGceGroupName(name, clusterName, input.zone) : kopsGroupName(name, clusterName, input.role)).toBe(expected);
  }
});

test.each([URL, URL.replace('Groups', 'GroupManagers'), 'projects/demo/zones/us-east1-b/instanceGroups/web'])('%s becomes the one form that GCE takes', (url) => {
  expect(nodesOf(onGce(GceNodeGroup.fromUrl({ url, ...sizes })))).toEqual([`--nodes=1:3:${URL}`]);
});

test('groups are built from their parts', () => {
  expect(nodesOf(onGce(GceNodeGroup.fromName({ name: 'web', zone: 'us-east1-b', ...sizes })))).toEqual([`--nodes=1:3:${URL}`]);
  expect(nodesOf(autoscaler())).toEqual(['--nodes=1:3:nodes.dev.k8s.local']);
});

test.each([
  ['gce', '--nodes=1:1:nodes-us-east1-b.api.dev.k8s.local', 'https://www.googleapis.com/compute/v1/projects/PROJECT'],
  ['gce', '--nodes=1:1:nodes-us-east1-b', 'https://www.googleapis.com/compute/v1/projects/PROJECT'],
  ['gce', `--nodes=1:1:${URL.replace('Groups', 'GroupManagers')}`, 'manager'],
  ['gce', `--nodes=1:1:${URL}.k8s.local`, 'cannot exist'],
  ['gce', '--node-group-auto-discovery=mig:namePrefix=a', 'max'],
  ['aws', '--nodes=3:1:web', 'MIN <= MAX'],
  ['aws', '--nodes=web', 'MIN:MAX:GROUP'],
  ['aws', '--nodes=1:2:arn:aws:autoscaling:x', 'ARN'],
  ['aws', '--node-group-auto-discovery=asg:tag=a, b', 'space'],
  ['aws', '--node-group-auto-discovery=label:a=b', 'asg:tag='],
  ['azure', '--nodes=1:2:Delete:web:{}|', 'forks'],
  ['clusterapi', '--node-group-auto-discovery=clusterapi:namespace', 'clusterapi:clusterName'],
])('on %s, %s is refused', (cloud, flag, mention) => {
  expectRefusal(autoscaler({ cloudProvider: AUTOSCALER_PROVIDERS[cloud], patches: withArgs('Deployment', flag) }), 'node-group-invalid', mention);
});

test.each([
  [AutoscalerProvider.aws({ autoDiscovery: {} }), 'asg:tag=k8s.io/cluster-autoscaler/enabled,k8s.io/cluster-autoscaler/dev.k8s.local'],
  [AutoscalerProvider.aws({ autoDiscovery: { tags: { a: 'b', c: '' } } }), 'asg:tag=a=b,c'],
  [AutoscalerProvider.gce({ project: 'demo', autoDiscovery: [{ namePrefix: 'web-', ...sizes }] }), 'mig:namePrefix=web-,min=1,max=3'],
  [AutoscalerProvider.azure({ ...azureGroup, autoDiscovery: {} }), 'label:cluster-autoscaler-enabled=true,cluster-autoscaler-name=dev.k8s.local'],
  [AutoscalerProvider.clusterApi({ namespace: 'n', labels: { a: 'b' } }), 'clusterapi:clusterName=dev.k8s.local,namespace=n,a=b'],
])('discovery %# is written as %s', (cloudProvider, spec) => {
  const { args, findings } = autoscaler({ cloudProvider });
  expect(args).toContain(`--node-group-auto-discovery=${spec}`);
  expect(findings).toEqual([]);
});

test('text that the grammar cannot carry is refused', () => {
  expectRefusal(autoscaler({ cloudProvider: AutoscalerProvider.aws({ autoDiscovery: { tags: { a: 'b,c' } } }) }), 'prop-invalid', 'comma');
  expectRefusal(autoscaler({ cloudProvider: AutoscalerProvider.aws({ nodeGroups: [AwsNodeGroup.fromName({ name: 'arn:aws:x', ...sizes })] }) }), 'prop-invalid', 'ARN');
});

test('a kops name that is too long for Azure is refused', () => {
  const nodeGroups = [AzureNodeGroup.fromKops({ name: 'n'.repeat(60), ...sizes })];
  expectRefusal(autoscaler({ cloudProvider: AutoscalerProvider.azure({ ...azureGroup, nodeGroups }) }), 'node-group-invalid', '64');
});

test('sizes are checked before they are split', () => {
  expectRefusal({ errors: onGce(GceNodeGroup.fromKops({ name: 'a', zones: ['us-east1-b'], minSize: 2, maxSize: 1 })).errors.slice(0, 1) }, 'node-group-invalid', 'minSize 2');
});

test('an autoscaler with nothing to scale is refused', () => {
  expectRefusal(onGce(), 'node-group-missing', 'nodeGroups');
});
