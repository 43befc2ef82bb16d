import * as pulumi from '@pulumi/pulumi';
import { ApiObject, Chart, Testing } from 'cdk8s';
import * as forCdk8s from '../../src';
import * as forPulumi from '../../src/pulumi';
import { runProgram } from '../support/pulumi';
import { AUTOSCALER_PROVIDERS, build, CLOUD_PROVIDERS, clusterAt, sizes } from '../support/synth';

const { AutoscalerProvider, CloudProvider, GceNodeGroup, ResourceSetPayload, TargetCluster } = forCdk8s as any;
const pod = { namespace: 'ops', labels: { team: 'a' }, containerSecurityContext: { runAsUser: null } };
const written = ({ created }) => created.filter(({ type }) => type.startsWith('kubernetes:')).map(({ inputs }) => inputs);
const sorted = (objects) => [...objects].sort((left, right) => `${left.kind} ${left.metadata.name}`.localeCompare(`${right.kind} ${right.metadata.name}`));

const CASES = [
  ...Object.entries(CLOUD_PROVIDERS).map(([cloud, cloudProvider]) => ['CloudControllerManager', cloud, (cluster) => ({ cluster, cloudProvider, pod })]),
  ...Object.entries(AUTOSCALER_PROVIDERS).map(([cloud, cloudProvider]) =>
    ['ClusterAutoscaler', cloud, (cluster) => ({ cluster, cloudProvider, pod, serviceMonitor: {}, priorities: [{ priority: 1, names: ['nodes'] }] })]),
  ['ClusterResourceSet', 'aws', (cluster) =>
    ({ name: 'set', namespace: 'ns', clusterSelector: { a: 'b' }, payload: [ResourceSetPayload.cloudControllerManager({ cluster, cloudProvider: CLOUD_PROVIDERS.aws })] })],
] as [string, string, (cluster) => object][];

describe.each(CASES)('%s on %s', (name, _, propsFor) => {
  test('writes the same objects in both hosts', async () => {
    const run = await runProgram(() => new forPulumi[name]('it', propsFor(clusterAt())));
    expect(run.error).toBeUndefined();
    expect(sorted(written(run))).toEqual(sorted(build(forCdk8s[name], propsFor(clusterAt())).objects));
  });

  test('and when the name of the cluster is an Output that needs truncating', async () => {
    const named = (value) => new TargetCluster({ name: value, kubernetesVersion: '1.34' });
    const long = `${'a'.repeat(47)}.k8s.local`;
    const run = await runProgram(() => new forPulumi[name]('it', propsFor(named(pulumi.output(long)))));
    expect(sorted(written(run))).toEqual(sorted(build(forCdk8s[name], propsFor(named(long))).objects));
  });
});

test('an Output is escaped and hashed exactly as a plain value is', async () => {
  const propsFor = (network) => ({ cluster: clusterAt(), cloudProvider: CloudProvider.gce({ project: 'demo', network }), flags: { 'cluster-name': network } });
  const run = await runProgram(() => new forPulumi.CloudControllerManager('it', propsFor(pulumi.output('a"b\\$(c)')) as any));
  expect(sorted(written(run))).toEqual(sorted(build(forCdk8s.CloudControllerManager, propsFor('a"b\\$(c)')).objects));
});

test.each([undefined, forCdk8s.MeshManagement.manual(forCdk8s.MeshChannel.STABLE)])("the mesh writes the same objects, but for Pulumi's own annotation (%#)", async (management) => {
  const member = () => ({ cluster: new TargetCluster({ name: 'prod', kubernetesVersion: '1.34' }), clusterLocation: 'us-east1', management });
  const run = await runProgram(() =>
    new forPulumi.MeshControlPlaneRevision('mesh', { membership: new forPulumi.MeshFleet('fleet', { project: 'demo' }).register('prod', member()), injectNamespaces: ['shop'] }));
  for (const { metadata } of written(run)) delete metadata.annotations?.['pulumi.com/replaceUnready'];

  const chart = Testing.chart();
  const membership = new forCdk8s.MeshFleet(new Chart(chart.node.root, 'fleet'), 'fleet', { project: 'demo' }).register('prod', member());
  new forCdk8s.MeshControlPlaneRevision(chart, 'mesh', { membership, injectNamespaces: ['shop'] });
  expect(sorted(written(run))).toEqual(sorted(chart.node.findAll().filter(ApiObject.isApiObject).map((object: ApiObject) => object.toJson())));
});

test('a refusal has the same words in both hosts', async () => {
  const cloudProvider = AutoscalerProvider.gce({ project: 'demo', nodeGroups: [GceNodeGroup.fromKops({ name: 'a', zones: ['us-east1-b'], ...sizes })] });
  const props = { cluster: clusterAt(), cloudProvider, flags: { 'max-empty-bulk-delete': 1, 'nope': 1 } };
  const run = await runProgram(() => new forPulumi.ClusterAutoscaler('it', props as any));
  expect(run.error.split('\n')).toEqual(build(forCdk8s.ClusterAutoscaler, props).errors.map(({ rule, message, fix }) => `[it] ${rule}: ${message}. Fix: ${fix}.`));
  expect(run.created).toEqual([]);
});
