const { ApiObject, Chart } = require('cdk8s');
const library = require('cluster-constructs');

const clusterNumber = (index) => new library.TargetCluster({ name: `cluster-${index}`, kubernetesVersion: '1.34' });

function addAutoscaler(chart, cluster) {
  new library.ClusterAutoscaler(chart, 'autoscaler', { cluster, cloudProvider: library.AutoscalerProvider.aws({ region: 'us-east-1', autoDiscovery: {} }) });
}

/** Each fills an app with `count` clusters, a chart each. */
module.exports = {
  autoscaler(app) {
    addAutoscaler(new Chart(app, 'cluster'), clusterNumber(0));
  },

  addons(app, count) {
    for (let index = 0; index < count; index++) {
      const [chart, cluster] = [new Chart(app, `cluster-${index}`), clusterNumber(index)];
      new library.CloudControllerManager(chart, 'ccm', { cluster, cloudProvider: library.CloudProvider.aws({ region: 'us-east-1' }) });
      addAutoscaler(chart, cluster);
    }
  },

  mesh(app, count, holdWorkloads = false) {
    const fleet = new library.MeshFleet(new Chart(app, 'fleet'), 'fleet', { project: 'demo' });
    for (let index = 0; index < count; index++) {
      const membership = fleet.register(`cluster-${index}`, { cluster: clusterNumber(index), clusterLocation: 'us-central1' });
      const mesh = new library.MeshControlPlaneRevision(new Chart(app, `cluster-${index}`), 'mesh', { membership, injectNamespaces: ['shop'] });
      if (!holdWorkloads) continue;
      const workloads = new Chart(app, `workloads-${index}`);
      new ApiObject(workloads, 'settings', { apiVersion: 'v1', kind: 'ConfigMap' });
      mesh.holdUntilReady(workloads);
    }
  },

  heldWorkloads(app, count) {
    module.exports.mesh(app, count, true);
  },
};
