import { Bundle, sameNamespace } from '../../core/kube/bundle';
import { below, groupOf, KubeObject, listAt, locate, Location, nameOf, namespaceOf, Path, recordAt, textAt, valueAt } from '../../core/kube/object';
import { hasPlaceholder } from '../../core/placeholder';
import { Report } from '../../core/report';
import { KubernetesVersion } from '../../core/version';
import { patchedArguments, removesArguments } from './cluster-class';
import { FoundCluster, foundCluster, Installed, versionAt } from './found-cluster';
import { clusterConfiguration, nodeRegistration } from './kubeadm-args';

export const MACHINE_GROUPS = ['MachineDeployment', 'MachineSet', 'MachinePool'];
const CLUSTER_NAME_LABEL = 'cluster.x-k8s.io/cluster-name';
const CONFIG_ROOTS = new Map<string, Path>([
  ['KubeadmControlPlane', ['spec', 'kubeadmConfigSpec']],
  ['KubeadmControlPlaneTemplate', ['spec', 'template', 'spec', 'kubeadmConfigSpec']],
  ['KubeadmConfigTemplate', ['spec', 'template', 'spec']],
  ['KubeadmConfig', ['spec']],
]);

export function ofClusterApi(bundle: Bundle, kind: string): KubeObject[] {
  return bundle.ofKind(kind).filter((object) => groupOf(object).endsWith('cluster.x-k8s.io'));
}

/** Follows Cluster API's references from each Cluster to the kubeadm configuration that it ends up with. */
export class ClusterApiClusters {
  private readonly byName = new Map<string, FoundCluster>();
  private readonly objects = new Map<FoundCluster, KubeObject>();
  private readonly reached = new Set<KubeObject>();

  public constructor(private readonly whole: Bundle, private readonly bundleOf: (object: KubeObject) => Bundle, private readonly report: Report) {
    for (const cluster of ofClusterApi(whole, 'Cluster')) this.addCluster(cluster);
    for (const plane of this.unreached('KubeadmControlPlane')) {
      const name = textAt(plane, 'metadata', 'labels', CLUSTER_NAME_LABEL) ?? nameOf(plane)?.replace(/-control-plane$/, '');
      this.addControlPlane(this.named(name, plane), plane);
    }
    for (const group of [...MACHINE_GROUPS, 'Machine'].flatMap((kind) => ofClusterApi(whole, kind))) this.addMachines(group);
    for (const clusterClass of this.unreached('ClusterClass')) this.addClass(this.named(`class ${nameOf(clusterClass)}`, clusterClass), clusterClass);
    for (const config of [...CONFIG_ROOTS.keys()].flatMap((kind) => this.unreached(kind))) this.addConfig(this.named(`template ${nameOf(config)}`, config), config);
  }

  public get clusters(): FoundCluster[] {
    return [...new Set([...this.objects.keys(), ...this.byName.values()])];
  }

  /** The clusters that a ClusterResourceSet or a HelmChartProxy is for. */
  public selectedBy(addon: KubeObject): FoundCluster[] {
    const selector = recordAt(addon, 'spec', 'clusterSelector');
    return [...this.objects]
      .filter(([, object]) => sameNamespace(namespaceOf(object), namespaceOf(addon)) && selects(selector, object))
      .map(([cluster]) => cluster);
  }

  /** Whether the input has the Cluster object itself, and so its labels. */
  public isDescribed(cluster: FoundCluster): boolean {
    return this.objects.has(cluster);
  }

  private named(name: string | undefined, near: KubeObject): FoundCluster {
    const described = this.bundleOf(near).named('Cluster', name, namespaceOf(near));
    const key = `${namespaceOf(described ?? near)}/${name}`;
    const cluster = this.byName.get(key) ?? foundCluster(name ?? 'unnamed', 'Cluster API');
    this.byName.set(key, cluster);
    return cluster;
  }

  private unreached(kind: string): KubeObject[] {
    return ofClusterApi(this.whole, kind).filter((object) => !this.reached.has(object));
  }

  private follow(from: KubeObject, reference: unknown): KubeObject | undefined {
    return this.bundleOf(from).named(textAt(reference, 'kind') ?? '', textAt(reference, 'name'), textAt(reference, 'namespace') ?? namespaceOf(from));
  }

  private addCluster(object: KubeObject): void {
    const cluster = foundCluster(nameOf(object) ?? 'unnamed', 'Cluster API', versionAt(locate(object, 'spec', 'topology', 'version'), this.report));
    this.byName.set(`${namespaceOf(object)}/${nameOf(object)}`, cluster);
    this.objects.set(cluster, object);
    const plane = this.follow(object, valueAt(object, 'spec', 'controlPlaneRef'));
    if (plane) this.addControlPlane(cluster, plane);
    // A managed control plane brings its own.
    if (/Managed|ROSA/.test(textAt(object, 'spec', 'controlPlaneRef', 'kind') ?? '')) cluster.installsController = true;

    const topology = recordAt(object, 'spec', 'topology');
    const clusterClass = this.follow(object, { kind: 'ClusterClass', name: topology.class, namespace: topology.classNamespace, ...recordAt(topology, 'classRef') });
    if (clusterClass) this.addClass(cluster, clusterClass);
  }

  private addControlPlane(cluster: FoundCluster, plane: KubeObject): void {
    cluster.version ??= versionAt(locate(plane, 'spec', 'version'), this.report);
    this.addConfig(cluster, plane);
  }

  private addMachines(group: KubeObject): void {
    const spec = locate(group, ...(group.kind === 'Machine' ? ['spec'] : ['spec', 'template', 'spec']));
    const config = this.follow(group, valueAt(group, ...spec.path, 'bootstrap', 'configRef'));
    if (config) this.addConfig(this.named(textAt(group, 'spec', 'clusterName'), group), config, { version: versionAt(below(spec, 'version'), this.report) });
  }

  private addClass(cluster: FoundCluster, clusterClass: KubeObject): void {
    this.reached.add(clusterClass);
    const workers = ['machineDeployments', 'machinePools'].flatMap((field) => listAt(clusterClass, 'spec', 'workers', field));
    const holders = [valueAt(clusterClass, 'spec', 'controlPlane'), ...workers.map((worker) => valueAt(worker, 'bootstrap') ?? valueAt(worker, 'template', 'bootstrap'))];
    const templates = new Set(holders.flatMap<KubeObject>((holder) => this.follow(clusterClass, valueAt(holder, 'templateRef') ?? valueAt(holder, 'ref')) ?? []));
    for (const template of templates) this.addConfig(cluster, template, { conditional: removesArguments(clusterClass) });
    cluster.installed.push(...patchedArguments(clusterClass));
  }

  private addConfig(cluster: FoundCluster, object: KubeObject, more: { version?: KubernetesVersion; conditional?: boolean } = {}): void {
    const root = CONFIG_ROOTS.get(String(object.kind));
    if (!root) return;
    this.reached.add(object);
    const at = locate(object, ...root);
    const shape = String(object.apiVersion).endsWith('/v1beta2') ? 'list' : 'map';
    const installed: Installed[] = [
      ...(root.includes('kubeadmConfigSpec') ? clusterConfiguration(below(at, 'clusterConfiguration'), shape, this.podRanges(cluster, at), this.report) : []),
      ...['initConfiguration', 'joinConfiguration'].flatMap((field) => nodeRegistration(below(at, field), shape, this.report)),
    ];
    cluster.installed.push(...installed.map((component) => ({ ...component, ...more })));
  }

  private podRanges(cluster: FoundCluster, config: Location): Location {
    const [own, object] = [below(config, 'clusterConfiguration', 'networking', 'podSubnet'), this.objects.get(cluster)];
    return object && valueAt(own.object, ...own.path) === undefined ? locate(object, 'spec', 'clusterNetwork', 'pods', 'cidrBlocks') : own;
  }
}

function selects(selector: Readonly<Record<string, unknown>>, cluster: KubeObject): boolean {
  // Cluster API adds this label itself to a cluster that has a topology.
  const labels: Record<string, unknown> = { ...(valueAt(cluster, 'spec', 'topology') ? { [CLUSTER_NAME_LABEL]: nameOf(cluster) } : {}), ...recordAt(cluster, 'metadata', 'labels') };
  const isAmong = (key: string, values: readonly unknown[]) => key in labels && values.some((value) => value === labels[key] || hasPlaceholder(`${value} ${labels[key]}`));
  return Object.entries(recordAt(selector, 'matchLabels')).every(([key, value]) => isAmong(key, [value]))
    && listAt(selector, 'matchExpressions').every((requirement) => {
      const [key = '', operator = ''] = ['key', 'operator'].map((field) => textAt(requirement, field));
      const holds = operator.endsWith('In') ? isAmong(key, listAt(requirement, 'values')) : key in labels;
      return holds !== operator.includes('Not');
    });
}
