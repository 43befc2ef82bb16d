import * as pulumi from '@pulumi/pulumi';
import { AutoscalerProvider, AwsNodeGroup, ClusterAutoscaler, MeshFleet, TargetCluster } from '../../src/pulumi';
import { unknown } from '../support/pulumi';

const cluster = () => new TargetCluster({ name: 'dev', kubernetesVersion: '1.34' });
const scaler = (name, region?, flags?) =>
  new ClusterAutoscaler('it', { cluster: cluster(), flags, cloudProvider: AutoscalerProvider.aws({ region, nodeGroups: [AwsNodeGroup.fromName({ name, minSize: 1, maxSize: 2 })] }) });

const PROGRAMS = {
  badOutput: () => scaler(pulumi.output('arn:aws:x')),
  besideUnknown: () => scaler(unknown(), pulumi.output('nowhere')),
  badSecret: () => scaler(pulumi.secret('hunter2 hunter2')),
  changesShape: () => scaler('web', undefined, { 'leader-elect': pulumi.output('false') }),
  noWorkloadIdentity: () => new MeshFleet('fleet', { project: 'demo' })
    .register('prod', { cluster: cluster(), clusterLocation: 'us-east1', clusterSettings: { workloadPool: pulumi.output(undefined) } }),
};

async function main() {
  const runs = {};
  for (const [name, program] of Object.entries(PROGRAMS)) {
    const created = [];
    const newResource = (resource) => ({ id: String(resource.custom && created.push(resource.name)), state: resource.inputs });
    await pulumi.runtime.setMocks({ newResource, call: () => ({}) }, 'project', 'stack', name === 'besideUnknown');
    const error = await new Promise<Error>((resolve) => {
      process.removeAllListeners('unhandledRejection').on('unhandledRejection', resolve);
      program();
    });
    await new Promise((resolve) => setTimeout(resolve, 100));
    runs[name] = { error: error.message, created };
  }
  process.removeAllListeners('exit');
  console.log(JSON.stringify(runs));
}

void main();
