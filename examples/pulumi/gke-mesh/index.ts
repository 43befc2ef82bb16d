import * as gcp from '@pulumi/gcp';
import * as kubernetes from '@pulumi/kubernetes';
import * as pulumi from '@pulumi/pulumi';
import { MeshChannel, MeshControlPlaneRevision, MeshFleet, MeshManagement, TargetCluster } from 'cluster-constructs/pulumi';

const project = new pulumi.Config('gcp').require('project');
const manual = new pulumi.Config().getBoolean('manual');

const gke = new gcp.container.Cluster('prod', {
  location: 'us-central1',
  initialNodeCount: 1,
  releaseChannel: { channel: 'REGULAR' },
  workloadIdentityConfig: { workloadPool: `${project}.svc.id.goog` },
});

const fleet = new MeshFleet('fleet', { project });
const membership = fleet.register('prod', {
  cluster: new TargetCluster({ name: gke.name, kubernetesVersion: '1.34' }),
  clusterLocation: gke.location,
  clusterSettings: { workloadPool: gke.workloadIdentityConfig.workloadPool },
  management: manual ? MeshManagement.manual(MeshChannel.REGULAR) : MeshManagement.automatic(),
});

// This uses the ambient kubeconfig. For a new cluster, pass { provider } with a kubernetes.Provider made from `gke`.
const mesh = new MeshControlPlaneRevision('mesh', { membership, injectNamespaces: ['shop'] });

const labels = { app: 'web' };
new kubernetes.apps.v1.Deployment('web', {
  metadata: { namespace: 'shop' },
  spec: {
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers: [{ name: 'web', image: 'registry.k8s.io/pause:3.10' }] } },
  },
}, { dependsOn: [mesh] });
