import { Component } from '../../core/component';
import { parseGoDecimal } from '../../core/flags/go-values';
import { Bundle } from '../../core/kube/bundle';
import { below, describeObject, listAt, locate, Location, read, textAt } from '../../core/kube/object';
import { hasPlaceholder } from '../../core/placeholder';
import { Report } from '../../core/report';
import { MACHINE_GROUPS, ofClusterApi } from '../clusters/cluster-api';
import { ofKops } from '../clusters/kops';

const [MIN, MAX] = ['min', 'max'].map((bound) => `cluster.x-k8s.io/cluster-api-autoscaler-node-group-${bound}-size`);

export function checkGroupBounds(bundle: Bundle, components: readonly Component[], report: Report): void {
  const enforcesMinimum = components.some(({ kind, line }) => kind === 'cluster-autoscaler' && line.bool('enforce-node-group-min-size'));
  for (const group of MACHINE_GROUPS.flatMap((kind) => ofClusterApi(bundle, kind))) {
    checkMachineGroup(describeObject(group), locate(group), locate(group, 'spec', 'replicas'), enforcesMinimum, report);
  }
  for (const cluster of ofClusterApi(bundle, 'Cluster')) {
    for (const field of ['machineDeployments', 'machinePools']) {
      listAt(cluster, 'spec', 'topology', 'workers', field).forEach((worker, index) => {
        const at = locate(cluster, 'spec', 'topology', 'workers', field, index);
        checkMachineGroup(`the worker group ${textAt(worker, 'name')}`, at, below(at, 'replicas'), enforcesMinimum, report);
      });
    }
  }
  for (const group of ofKops(bundle, 'InstanceGroup')) {
    const [least, most] = ['minSize', 'maxSize'].map((field) => read(locate(group, 'spec', field)));
    if (typeof least !== 'number' || typeof most !== 'number' || least <= most) continue;
    const message = `${describeObject(group)} has minSize ${least} above maxSize ${most}`;
    report.about(locate(group, 'spec', 'minSize')).error('node-group-bounds', { message, fix: 'correct the sizes', subject: 'minSize' });
  }
}

function checkMachineGroup(name: string, at: Location, replicasAt: Location, enforcesMinimum: boolean, report: Report): void {
  const annotations = below(at, 'metadata', 'annotations');
  const written = [MIN, MAX].map((key) => read(annotations, key));
  if (written.every((value) => value === undefined) || written.some((value) => typeof value === 'object' || hasPlaceholder(String(value)))) return;
  const raise = (fatal: boolean, place: Location, why: string, fix: string) => report.about(place).errorIf(fatal, 'node-group-bounds', { message: `${name} ${why}`, fix });

  if (written.includes(undefined)) return raise(false, annotations, 'has only one of the min-size and max-size annotations, so the autoscaler leaves it alone', 'give both');
  const [least, most] = written.map((value) => (typeof value === 'string' ? parseGoDecimal(value) : undefined));
  if (least === undefined || most === undefined || least < 0 || least > most) {
    return raise(true, below(annotations, MIN), `has min-size ${JSON.stringify(written[0])} and max-size ${JSON.stringify(written[1])}`, 'give two whole numbers in quotes, with 0 <= min-size <= max-size');
  }
  const replicas = read(replicasAt);
  if (typeof replicas !== 'number') return;
  if (replicas < least && !enforcesMinimum) {
    const why = `has ${replicas} replicas, below its min-size of ${least}, and the autoscaler refuses any scale-up that would still be below it`;
    raise(true, replicasAt, why, 'leave replicas out, raise it to min-size, or give the autoscaler --enforce-node-group-min-size');
  } else if (replicas > most) {
    raise(false, replicasAt, `has ${replicas} replicas, above its max-size of ${most}, so it cannot scale up`, 'leave replicas out, or raise max-size');
  }
}
