import * as gcp from '@pulumi/gcp';
import * as pulumi from '@pulumi/pulumi';
import { AutoscalerProvider, CloudControllerManager, CloudProvider, ClusterAutoscaler, GceNodeGroup, TargetCluster } from 'cluster-constructs/pulumi';

const project = new pulumi.Config('gcp').require('project');
const cluster = new TargetCluster({ name: 'dev', kubernetesVersion: new pulumi.Config().get('kubernetesVersion') ?? '1.34' });

// Add your own image and the start-up script that joins the cluster.
const template = new gcp.compute.InstanceTemplate('workers', {
  machineType: 'e2-standard-4',
  disks: [{ sourceImage: 'debian-cloud/debian-12' }],
  networkInterfaces: [{ network: 'default' }],
  tags: ['dev-node'],
});
const workers = new gcp.compute.InstanceGroupManager('workers', {
  zone: 'us-east1-b',
  baseInstanceName: 'dev-worker',
  versions: [{ instanceTemplate: template.selfLinkUnique }],
}, { ignoreChanges: ['targetSize'] });

const ccm = new CloudControllerManager('ccm', { cluster, cloudProvider: CloudProvider.gce({ project, nodeTags: ['dev-node'] }) });

const autoscaler = new ClusterAutoscaler('autoscaler', {
  cluster,
  cloudProvider: AutoscalerProvider.gce({ project, nodeGroups: [GceNodeGroup.fromUrl({ url: workers.instanceGroup, minSize: 1, maxSize: 9 })] }),
  scaleDownUnneededTime: '5m',
}, { dependsOn: [ccm] });

export const images = [ccm.image, autoscaler.image];
export const autoscalerPermissions = autoscaler.cloudPermissions.actions;
