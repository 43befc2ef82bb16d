import { Component, ServedCluster } from '../../core/component';
import { runsController } from '../../core/flags/controller-list';
import { Report } from '../../core/report';

/** The rules that need all of one cluster's components. */
export function checkAcross(components: readonly Component[], cluster: ServedCluster, report: Report): void {
  if (components.some(({ kind }) => kind === 'cloud-node-manager')) return;
  for (const { kind, cloud, line, facts, title, at, workload } of components) {
    if (kind !== 'cloud-controller-manager' || cloud !== 'azure' || !workload || runsController(line, facts, 'cloud-node', 'cloud-node-controller') !== false) continue;
    report.about(at).errorIf(cluster.complete, 'node-manager-missing', {
      message: `${title} leaves nodes to cloud-node-manager, which is not here; without it they keep the uninitialized taint`,
      fix: 'run azure-cloud-node-manager on every node',
      at: line.placeOf('controllers'),
    });
  }
}
