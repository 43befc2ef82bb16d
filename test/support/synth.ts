import { Testing } from 'cdk8s';
import { AutoscalerProvider, AwsNodeGroup, AzureNodeGroup, CloudControllerManager, CloudProvider, ClusterAutoscaler, Findings, GceNodeGroup, TargetCluster } from '../../src';

export const secret = { name: 'cloud', key: 'value' };
export const sizes = { minSize: 1, maxSize: 3 };

export const CLOUD_PROVIDERS = {
  gce: CloudProvider.gce({ project: 'demo' }),
  aws: CloudProvider.aws(),
  azure: CloudProvider.azure({ subscriptionId: 's', resourceGroup: 'g', location: 'westeurope', routeTableName: 'routes' }),
  openstack: CloudProvider.openstack({ cloudsFile: secret, routerId: 'router' }),
  vsphere: CloudProvider.vsphere({ vcenters: [{ server: 'vc.example.com', datacenters: ['dc'] }], credentialsSecretName: 'vsphere' }),
};

export const AUTOSCALER_PROVIDERS = {
  gce: AutoscalerProvider.gce({ project: 'demo', nodeGroups: [GceNodeGroup.fromKops({ name: 'nodes', zones: ['us-east1-b'], ...sizes })] }),
  aws: AutoscalerProvider.aws({ region: 'us-east-1', nodeGroups: [AwsNodeGroup.fromKops({ name: 'nodes', ...sizes })] }),
  azure: AutoscalerProvider.azure({ subscriptionId: 's', resourceGroup: 'g', nodeGroups: [AzureNodeGroup.fromKops({ name: 'nodes', ...sizes })] }),
  clusterapi: AutoscalerProvider.clusterApi(),
};

export const clusterAt = (kubernetesVersion = '1.34', more = {}) => new TargetCluster({ name: 'dev.k8s.local', kubernetesVersion, ...more });

/** Builds one construct in a new chart, and gives ways to look at the result even when it has errors. */
export function build(Construct, props) {
  const chart = Testing.chart();
  const construct = new Construct(chart, 'it', props);
  const findings = Findings.of(chart);
  const objects = construct.node.children.map((child) => child.toJson());
  const workload = objects.find(({ kind }) => kind === 'Deployment' || kind === 'DaemonSet');
  const pod = workload?.spec.template.spec;
  return {
    chart,
    construct,
    findings,
    errors: findings.filter(({ severity }) => severity === 'error'),
    rules: findings.map(({ severity, rule }) => `${severity} ${rule}`),
    objects,
    workload,
    pod,
    container: pod?.containers[0],
    args: pod?.containers[0].args,
    one: (kind) => objects.find((object) => object.kind === kind),
  };
}

export const ccm = (props = {}, version = '1.34') => build(CloudControllerManager, { cluster: clusterAt(version), cloudProvider: CLOUD_PROVIDERS.aws, ...props });
export const autoscaler = (props = {}, version = '1.34') => build(ClusterAutoscaler, { cluster: clusterAt(version), cloudProvider: AUTOSCALER_PROVIDERS.aws, ...props });

export const patch = (kind, op, path, value?) => ({ kind, operations: [{ op, path, value }] });
export const CONTAINER = '/spec/template/spec/containers/0';
export const withArgs = (kind, ...args) => args.map((text) => patch(kind, 'add', `${CONTAINER}/args/-`, text));

/** Expects exactly this one error, with `mention` in its message or its fix. */
export function expectRefusal({ errors }, rule, mention) {
  expect(errors.map((error) => `${error.rule}: ${error.message}. ${error.fix}`)).toEqual([expect.stringContaining(mention)]);
  expect(errors[0].rule).toBe(rule);
}

export const SEEDED = { seed: 20261225, numRuns: 200 };
