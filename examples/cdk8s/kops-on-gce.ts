import { Chart } from 'cdk8s';
import { AutoscalerProvider, CloudControllerManager, CloudProvider, ClusterAutoscaler, GceNodeGroup, TargetCluster } from 'cluster-constructs';
import { Construct } from 'constructs';

/** An autoscaler to apply, and a fragment for `kops edit cluster` that pins the cloud controller manager. */
export class KopsOnGce extends Chart {
  public readonly clusterSpec: object;

  public constructor(scope: Construct, id: string) {
    super(scope, id);
    const cluster = new TargetCluster({ name: 'dev.k8s.local', kubernetesVersion: '1.34' });

    const ccm = new CloudControllerManager(this, 'ccm', {
      cluster,
      cloudProvider: CloudProvider.gce({ project: 'demo' }),
      installedByKops: true,
    });
    this.clusterSpec = { spec: { cloudControllerManager: ccm.kopsFragment } };

    new ClusterAutoscaler(this, 'autoscaler', {
      cluster,
      cloudProvider: AutoscalerProvider.gce({
        project: 'demo',
        nodeGroups: [
          GceNodeGroup.fromKops({ name: 'nodes', zones: ['us-east1-b', 'us-east1-c'], minSize: 2, maxSize: 9 }),
          GceNodeGroup.fromKops({ name: 'spot', zones: ['us-east1-b'], minSize: 0, maxSize: 20 }),
        ],
      }),
      priorities: [{ priority: 20, names: ['spot'] }, { priority: 10, names: ['nodes'] }],
      balanceSimilarNodeGroups: true,
      scaleDownUnneededTime: '5m',
      flags: { 'max-nodes-total': 200 },
      versionedFlags: [{ maxVersion: '1.32', flags: { 'max-empty-bulk-delete': 20 } }],
    });
  }
}
