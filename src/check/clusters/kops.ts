import { knownBinary } from '../../catalog/known-binaries';
import { kopsTable } from '../../catalog/kops-table';
import { ComponentKind } from '../../core/component';
import { Argument } from '../../core/flags/command-line';
import { Bundle } from '../../core/kube/bundle';
import { below, groupOf, isRecord, KubeObject, locate, Location, nameOf, read, recordAt, textAt } from '../../core/kube/object';
import { Report } from '../../core/report';
import { FoundCluster, foundCluster, Installed, versionAt } from './found-cluster';
import { flagArgument } from './kubeadm-args';

const SECTIONS: Readonly<Record<string, ComponentKind>> = {
  kubeAPIServer: 'kube-apiserver',
  kubeControllerManager: 'kube-controller-manager',
  kubeScheduler: 'kube-scheduler',
  kubelet: 'kubelet',
  masterKubelet: 'kubelet',
  controlPlaneKubelet: 'kubelet',
  kubeProxy: 'kube-proxy',
  cloudControllerManager: 'cloud-controller-manager',
  clusterAutoscaler: 'cluster-autoscaler',
};

/** kops keeps these as quantities, such as `3140m`, and passes them on as decimals. */
const QUANTITY_FLAG = /-(qps|tolerance)$/;
const EXPONENTS: Readonly<Record<string, string>> = { n: 'e-9', u: 'e-6', m: 'e-3', k: 'e3', M: 'e6' };

function decimal(flag: string, value: unknown): unknown {
  const [, digits, suffix] = (QUANTITY_FLAG.test(flag) && /^([\d.]+)([numkM])$/.exec(String(value))) || [];
  return digits === undefined ? value : Number(digits + EXPONENTS[suffix]);
}

export function ofKops(bundle: Bundle, kind: string): KubeObject[] {
  return bundle.ofKind(kind).filter((object) => ['kops.k8s.io', 'kops'].includes(groupOf(object)));
}

export function kopsClusters(bundle: Bundle, report: Report): FoundCluster[] {
  const byName = new Map<string | undefined, FoundCluster>();
  const clusters = ofKops(bundle, 'Cluster').map((object) => {
    const cluster = foundCluster(nameOf(object) ?? 'unnamed', 'kops', versionAt(locate(object, 'spec', 'kubernetesVersion'), report));
    const cloud = textAt(object, 'spec', 'cloudProvider') ?? Object.keys(recordAt(object, 'spec', 'cloudProvider'))[0];
    cluster.installed.push(...Object.entries(SECTIONS).flatMap(([section, kind]) => installedAt(locate(object, 'spec', section), kind, cloud)));
    byName.set(nameOf(object), cluster);
    return cluster;
  });
  for (const group of ofKops(bundle, 'InstanceGroup')) {
    const name = textAt(group, 'metadata', 'labels', 'kops.k8s.io/cluster');
    const cluster = byName.get(name) ?? (name === undefined && clusters.length === 1 ? clusters[0] : foundCluster(name ?? 'unnamed', 'kops'));
    byName.set(name, cluster);
    cluster.installed.push(...installedAt(locate(group, 'spec', 'kubelet'), 'kubelet', undefined));
  }
  return [...new Set([...clusters, ...byName.values()])];
}

function installedAt(at: Location, kind: ComponentKind, cloud: string | undefined): Installed[] {
  if (!isRecord(read(at)) || read(at, 'enabled') === false) return [];
  const table = kopsTable(kind);
  const args = Object.entries(table).flatMap(([field, { flag, empty, repeat }]): Argument[] => {
    const place = below(at, ...field.split('.'));
    const value = read(place);
    if (value === undefined || String(value) === (empty ?? '')) return [];
    if (isRecord(value)) return Object.entries(value).map(([key, item]) => flagArgument(flag, `${key}=${item}`, below(place, key)));
    return Array.isArray(value) ? (repeat ? value : [value.join(',')]).map((item) => flagArgument(flag, item, place)) : [flagArgument(flag, decimal(flag, value), place)];
  });
  return [{ kind, args, at, binary: knownBinary(kind === 'cloud-controller-manager' ? `${cloud}-${kind}` : kind)?.binary }];
}
