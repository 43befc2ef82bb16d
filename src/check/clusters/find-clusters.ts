import { checkResourceSet } from '../../addons/cluster-resource-set/rules';
import { append, Bundle } from '../../core/kube/bundle';
import { KubeObject, locate, textAt, valueAt } from '../../core/kube/object';
import { Report } from '../../core/report';
import { isResourceSet, payloadOf } from '../sources/resource-sets';
import { ClusterApiClusters } from './cluster-api';
import { FoundCluster, foundCluster } from './found-cluster';
import { kopsClusters } from './kops';
import { kindCluster, kubeadmClusters } from './kubeadm';

export interface Layout {
  readonly whole: Bundle;
  /** One for each file, and one for each ClusterResourceSet's payload. */
  readonly bundles: readonly Bundle[];
  readonly payloads: ReadonlyMap<KubeObject, Bundle>;
  /** The last is for the objects that belong to no described cluster. */
  readonly clusters: readonly FoundCluster[];
}

const CONTROLLER_CHART = /cloud-provider|cloud-controller|(^|[-/])ccm($|-)|vsphere-cpi/;
const CHART_PATHS = [['spec', 'chartName'], ['spec', 'chart', 'spec', 'chart'], ['spec', 'source', 'chart'], ['spec', 'chart']];

/** Works out which cluster each object and each installer's flag belongs to. */
export function findClusters(objects: readonly KubeObject[], fileOf: (object: KubeObject) => unknown, report: Report): Layout {
  const whole = new Bundle(objects);
  const byFile = new Map<unknown, KubeObject[]>();
  for (const object of objects) append(byFile, fileOf(object), object);
  const files = new Map([...byFile].map(([file, own]) => [file, byFile.size === 1 ? whole : new Bundle(own, whole)]));
  const bundleOf = (object: KubeObject) => files.get(fileOf(object)) ?? whole;

  const rest = foundCluster('workloads');
  const clusterApi = new ClusterApiClusters(whole, bundleOf, report);
  const managed = clusterApi.clusters;
  const managedByName = new Map(managed.map((cluster) => [cluster.name, cluster]));
  const described = [
    ...[...byFile.values()].flatMap((own) => kubeadmClusters(own, rest, report)),
    ...whole.ofKind('Cluster').flatMap((object) => kindCluster(object, report) ?? []),
    ...kopsClusters(whole, report),
    ...managed,
  ];

  const payloads = new Map<KubeObject, Bundle>();
  for (const object of objects) {
    const bundle = bundleOf(object);
    const isAddon = isResourceSet(object) || object.kind === 'HelmChartProxy';
    // Without its Cluster object, a cluster's labels are not known, so any add-on may be for it.
    const selected = isAddon ? clusterApi.selectedBy(object) : [];
    const mayServe = isAddon ? [...selected, ...managed.filter((cluster) => !clusterApi.isDescribed(cluster))] : undefined;
    if (CHART_PATHS.some((path) => CONTROLLER_CHART.test(textAt(object, ...path) ?? ''))) {
      for (const cluster of mayServe ?? [...described, rest]) cluster.installsController = true;
    }
    ((managed.length > 0 && managedByName.get(scaledCluster(object) ?? '')) || rest).objects.push({ object, bundle });
    if (!isResourceSet(object)) continue;

    checkResourceSet(object, bundle, report.about(locate(object)));
    const payload = new Bundle(payloadOf(object, bundle, report.about(locate(object))));
    payloads.set(object, payload);
    for (const cluster of mayServe?.length ? mayServe : [rest]) cluster.objects.push(...payload.objects.map((delivered) => ({ object: delivered, bundle: payload })));
  }
  return { whole, bundles: [...files.values(), ...payloads.values()], payloads, clusters: [...described, rest] };
}

/** The workload cluster of an autoscaler that runs in the management cluster. */
function scaledCluster(object: KubeObject): string | undefined {
  const text = object.kind === 'Deployment' ? JSON.stringify(valueAt(object, 'spec', 'template', 'spec', 'containers') ?? '') : '';
  return text.includes('--kubeconfig') ? /clusterapi:[^"]*clusterName=([^,"]+)/.exec(text)?.[1] : undefined;
}
