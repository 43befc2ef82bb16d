import * as library from '../../src/pulumi';
import { runProgram } from '../support/pulumi';
import { AUTOSCALER_PROVIDERS, CLOUD_PROVIDERS, clusterAt } from '../support/synth';

const { CloudControllerManager, ClusterAutoscaler, ClusterResourceSet, MeshChannel, MeshControlPlaneRevision, MeshFleet, MeshManagement, ResourceSetPayload } = library as any;

test("type tokens and child names, which are in users' state, do not change", async () => {
  const { resources } = await runProgram(() => {
    const cluster = clusterAt();
    const payload = [ResourceSetPayload.cloudControllerManager({ cluster: clusterAt(), cloudProvider: CLOUD_PROVIDERS.aws })];
    new CloudControllerManager('azure', { cluster, cloudProvider: CLOUD_PROVIDERS.azure, flags: { 'use-service-account-credentials': true } });
    new CloudControllerManager('gce', { cluster: clusterAt(), cloudProvider: CLOUD_PROVIDERS.gce, pod: { replicas: 2 } });
    new CloudControllerManager('vsphere', { cluster: clusterAt(), cloudProvider: CLOUD_PROVIDERS.vsphere });
    new ClusterAutoscaler('scaler', { cluster, cloudProvider: AUTOSCALER_PROVIDERS.gce, serviceMonitor: {}, priorities: [{ priority: 1, names: ['nodes'] }] });
    new ClusterAutoscaler('capi', { cluster: clusterAt(), cloudProvider: library.AutoscalerProvider.clusterApi({ namespace: 'ns' }) });
    new ClusterResourceSet('set', { name: 'set', namespace: 'ns', clusterSelector: { a: 'b' }, payload });
    const membership = new MeshFleet('fleet', { project: 'demo', projectNumber: '1' })
      .register('prod', { cluster, clusterLocation: 'us-east1', clusterProject: 'apps', networkProject: 'net', management: MeshManagement.manual(MeshChannel.REGULAR) });
    new MeshControlPlaneRevision('mesh', { membership, injectNamespaces: ['shop'] });
  });
  const names = resources.map(({ name, type, parent }) => `${parent.split('::').at(-1)} > ${name} ${type}`).sort();
  expect(names).toEqual(require('./state-names.json'));
});
