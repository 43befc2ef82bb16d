import { Chart } from 'cdk8s';
import { MeshControlPlaneRevision, MeshFleet, TargetCluster } from 'cluster-constructs';
import { Construct } from 'constructs';

/** One chart for the cluster that runs Config Connector, and one for the cluster that gets the mesh. */
export function addGkeMesh(scope: Construct): MeshControlPlaneRevision {
  const fleet = new MeshFleet(new Chart(scope, 'mesh-fleet'), 'fleet', { project: 'demo' });
  const membership = fleet.register('prod', {
    cluster: new TargetCluster({ name: 'prod', kubernetesVersion: '1.34.1-gke.1200' }),
    clusterLocation: 'us-central1',
    clusterSettings: { workloadPool: 'demo.svc.id.goog' },
  });
  return new MeshControlPlaneRevision(new Chart(scope, 'mesh-prod'), 'mesh', { membership, injectNamespaces: ['shop'] });
}
