import { Chart } from 'cdk8s';
import {
  AutoscalerProvider, CloudProvider, ClusterApiPlacement, ClusterAutoscaler, ClusterResourceSet, ResourceSetPayload, TargetCluster,
} from 'cluster-constructs';
import { Construct } from 'constructs';

/** For the management cluster: it delivers a cloud controller manager to the workload cluster, and scales it from outside. */
export class ClusterApiOnAws extends Chart {
  public constructor(scope: Construct, id: string) {
    super(scope, id);
    const cluster = new TargetCluster({ name: 'prod-eu', kubernetesVersion: 'v1.34.2' });
    const namespace = 'default';

    new ClusterResourceSet(this, 'addons', {
      name: 'prod-eu-addons',
      namespace,
      clusterSelector: { 'cluster.x-k8s.io/cluster-name': cluster.name },
      payload: [ResourceSetPayload.cloudControllerManager({ cluster, cloudProvider: CloudProvider.aws({ region: 'eu-west-1' }) })],
    });

    new ClusterAutoscaler(this, 'autoscaler', {
      cluster,
      cloudProvider: AutoscalerProvider.clusterApi({
        namespace,
        placement: ClusterApiPlacement.inManagementCluster({ name: 'prod-eu-kubeconfig', key: 'value' }),
      }),
      pod: { namespace },
    });
  }
}
