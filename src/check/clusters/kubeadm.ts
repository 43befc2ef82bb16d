import { CONTROL_PLANE_KINDS } from '../../core/component';
import { splitImage } from '../../core/image-reference';
import { below, groupOf, KubeObject, listAt, locate, Location, nameOf, read, recordAt, textAt } from '../../core/kube/object';
import { Report } from '../../core/report';
import { parseKubernetesVersion } from '../../core/version';
import { embeddedObjects } from '../input/embedded';
import { FoundCluster, foundCluster, Installed, versionAt } from './found-cluster';
import { ArgsShape, clusterConfiguration, gateArguments, nodeRegistration } from './kubeadm-args';

const GROUPS = new Map([
  ['ClusterConfiguration', 'kubeadm.k8s.io'],
  ['InitConfiguration', 'kubeadm.k8s.io'],
  ['JoinConfiguration', 'kubeadm.k8s.io'],
  ['KubeletConfiguration', 'kubelet.config.k8s.io'],
  ['KubeProxyConfiguration', 'kubeproxy.config.k8s.io'],
]);
/** Where a running kubeadm cluster keeps the same documents. */
const CONFIG_MAPS = /^(kubeadm-config|kubelet-config(-[\d.]+)?|kube-proxy)$/;

function isKubeadmDocument(object: KubeObject): boolean {
  return GROUPS.get(String(object.kind)) === groupOf(object);
}

/** The clusters that one file's kubeadm documents describe. Without a ClusterConfiguration they join `rest`. */
export function kubeadmClusters(objects: readonly KubeObject[], rest: FoundCluster, report: Report): FoundCluster[] {
  const documents = objects.flatMap<KubeObject>((object) => (object.kind === 'ConfigMap' ? documentsInConfigMap(object, report) : object)).filter(isKubeadmDocument);
  const described = new Map(documents.filter(({ kind }) => kind === 'ClusterConfiguration').map((document) =>
    [document, foundCluster(textAt(document, 'clusterName') ?? 'kubernetes', 'kubeadm', versionAt(locate(document, 'kubernetesVersion'), report))]));
  const clusters = [...described.values()];
  let current = clusters[0] ?? rest;
  for (const document of documents) {
    current = described.get(document) ?? current;
    current.installed.push(...installedBy(document, shapeOf(document), report));
    if (groupOf(document) === 'kubeadm.k8s.io') current.kubeadmDocuments.push(document);
  }
  return clusters;
}

function documentsInConfigMap(object: KubeObject, report: Report): KubeObject[] {
  if (!CONFIG_MAPS.test(nameOf(object) ?? '')) return [];
  return Object.entries(recordAt(object, 'data')).flatMap(([key, text]) =>
    (/^kind: \w+Configuration/m.test(String(text)) ? embeddedObjects(String(text), locate(object, 'data', key), 'installer-config', report) : []));
}

function shapeOf({ apiVersion }: KubeObject): ArgsShape {
  if (apiVersion === 'kubeadm.k8s.io/v1beta4') return 'list';
  return /^kubeadm\.k8s\.io\/v1beta[123]$/.test(String(apiVersion)) ? 'map' : undefined;
}

function installedBy(document: KubeObject, shape: ArgsShape, report: Report): Installed[] {
  const at = locate(document);
  switch (document.kind) {
    case 'ClusterConfiguration': return clusterConfiguration(at, shape, below(at, 'networking', 'podSubnet'), report);
    case 'InitConfiguration': case 'JoinConfiguration': return nodeRegistration(at, shape, report);
    case 'KubeletConfiguration': return [{ kind: 'kubelet', args: gateArguments(at), at, sharedGates: true }];
    case 'KubeProxyConfiguration': return [{ kind: 'kube-proxy', args: gateArguments(at), at, sharedGates: true }];
    default: return [];
  }
}

export function kindCluster(object: KubeObject, report: Report): FoundCluster | undefined {
  if (object.kind !== 'Cluster' || groupOf(object) !== 'kind.x-k8s.io') return undefined;
  const nodes = listAt(object, 'nodes').map((_, index) => locate(object, 'nodes', index));
  const versionOf = (node: Location) => parseKubernetesVersion(splitImage(textAt(read(node), 'image') ?? '').tag ?? '');
  const cluster = foundCluster(textAt(object, 'name') ?? 'kind', 'kind', nodes.map(versionOf).find(Boolean));
  // cloud-provider-kind runs outside the cluster.
  cluster.installsController = true;

  const gates = gateArguments(locate(object));
  if (gates.length > 0) cluster.installed.push(...CONTROL_PLANE_KINDS.map((kind) => ({ kind, args: gates, at: locate(object, 'featureGates'), sharedGates: true })));
  for (const holder of [locate(object), ...nodes]) {
    listAt(read(holder), 'kubeadmConfigPatches').forEach((text, index) => {
      const patches = embeddedObjects(String(text), below(holder, 'kubeadmConfigPatches', index), 'installer-config', report);
      const version = holder.path.length > 0 ? versionOf(holder) : undefined;
      cluster.installed.push(...patches.flatMap((patch) => installedBy(patch, shapeOf(patch), report)).map((installed) => ({ ...installed, version })));
    });
  }
  return cluster;
}
