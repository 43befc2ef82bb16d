import { checkMeshObjects } from '../addons/mesh/rules';
import { ServedCluster } from '../core/component';
import { splitImage } from '../core/image-reference';
import { KubeObject, textAt } from '../core/kube/object';
import { firstAtItsPlace, Report, RuleFinding } from '../core/report';
import { KubernetesVersion, parseKubernetesVersion } from '../core/version';
import { PlacedWaiver } from '../core/waivers';
import { annotatedWaivers } from './annotated-waivers';
import { findClusters, Layout } from './clusters/find-clusters';
import { FoundCluster } from './clusters/found-cluster';
import { holdersOf } from './input/documents';
import { JudgedCluster, judgeCluster } from './judge-cluster';
import { checkAcross } from './rules/across-components';
import { checkGroupBounds } from './rules/group-bounds';
import { ApplyOrder, checkDefinitionOrder, checkRevisionOrder } from './rules/order';

export interface CheckOptions extends ServedCluster {
  /** The same for objects that are applied together. */
  fileOf?(object: KubeObject): unknown;
  /** Set when a host has said that all the objects serve one cluster. */
  readonly oneCluster?: boolean;
}

export interface Judgement {
  /** Before any waiver is applied. */
  readonly findings: readonly RuleFinding[];
  readonly waivers: readonly PlacedWaiver[];
  readonly clusters: readonly JudgedCluster[];
}

/** Runs every rule. A cluster that states its version is judged at that, and `options.version` covers the rest. */
export function checkObjects(objects: readonly KubeObject[], options: CheckOptions): Judgement {
  const { fileOf = () => undefined, complete } = options;
  const report = new Report();
  const layout = findClusters(objects, fileOf, report);
  const clusters = layout.clusters.map((found) => judgeCluster(found, { ...options, version: versionOf(found, layout, options.version) }));
  checkAcrossClusters(clusters, options);

  for (const bundle of layout.bundles) checkMeshObjects(bundle, report);
  const order = new ApplyOrder(layout.whole, fileOf);
  checkDefinitionOrder(order, report);
  checkRevisionOrder(order, complete, report);
  checkGroupBounds(layout.whole, clusters.flatMap(({ components }) => components), report);

  const delivered = [...layout.payloads.values()].flatMap((payload) => payload.objects);
  const waivers = [...objects, ...delivered].flatMap((object) => annotatedWaivers(object, layout.payloads.get(object), report));
  // A template or a payload that several clusters share is judged for each.
  const distinct = [...clusters.flatMap(({ findings }) => findings), ...report.findings].filter(firstAtItsPlace(({ message }) => message));
  return { findings: distinct, waivers, clusters };
}

function versionOf(found: FoundCluster, { clusters, whole }: Layout, given: KubernetesVersion | undefined): KubernetesVersion | undefined {
  if (found.installer !== undefined || given) return found.version ?? given;
  // Loose objects belong to the only cluster that is described, or to the API server among them.
  if (clusters.length === 2 && clusters[0].installer !== 'Cluster API') return clusters[0].version;
  const images = whole.ofKind('Pod').map((pod) => splitImage(textAt(pod, 'spec', 'containers', 0, 'image') ?? ''));
  const tags = new Set(images.filter(({ repository }) => repository.endsWith('/kube-apiserver')).map(({ tag }) => tag));
  return tags.size === 1 ? parseKubernetesVersion([...tags][0] ?? '') : undefined;
}

function checkAcrossClusters(clusters: readonly JudgedCluster[], { oneCluster }: CheckOptions): void {
  const rest = clusters[clusters.length - 1];
  const together = oneCluster || clusters.length === 1 || (clusters.length === 2 && clusters[0].found.installer !== 'Cluster API');
  // One that is applied by hand may be for any cluster; one in a set that selects none is for none.
  const looseController = rest.components.some(({ kind, at }) => kind === 'cloud-controller-manager' && holdersOf(at.object).length === 1);
  for (const group of together ? [clusters] : clusters.map((cluster) => [cluster])) {
    const installs = group.some(({ found }) => found.installsController) || (looseController && !group.includes(rest));
    checkAcross(group.flatMap(({ components }) => components), group[0].served, installs, new Report(group[0].findings));
  }
}
