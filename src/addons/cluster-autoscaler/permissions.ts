import { CommandLine } from '../../core/flags/command-line';
import { leasePermissions, Permission, RoleScope } from '../../core/kube/rbac';
import { within } from '../../core/version';
import { discoveryNamespaces } from './clouds/cluster-api';

const LIST_WATCH = ['list', 'watch'];
const READ = ['get', ...LIST_WATCH];

export interface AutoscalerPermissions {
  /** In the cluster that it scales. */
  readonly workload: readonly Permission[];
  /** In Cluster API's management cluster. */
  readonly management: readonly Permission[];
}

export function autoscalerPermissions(line: CommandLine, release: string): AutoscalerPermissions {
  return {
    workload: [...schedulingPermissions(line, release), ...featurePermissions(line, release), ...namespacedPermissions(line, release)],
    management: line.written('cloud-provider') === 'clusterapi' ? clusterApiPermissions(line, release) : [],
  };
}

/** Splits them into what the pod's own account uses and what a kubeconfig's user does. */
export function byIdentity(line: CommandLine, { workload, management }: AutoscalerPermissions): { own: Permission[]; remote: Permission[] } {
  const given = (name: string) => Boolean(line.last(name)?.value);
  const workloadIsRemote = given('kubeconfig') || given('kubernetes');
  const managementIsRemote = given('cloud-config') || (workloadIsRemote && !line.bool('clusterapi-cloud-config-authoritative'));
  const where = (remote: boolean) => [...(workloadIsRemote === remote ? workload : []), ...(managementIsRemote === remote ? management : [])];
  return { own: where(false), remote: where(true) };
}

function each(group: string, resources: readonly string[], verbs: string[], vital: string[], more: Partial<Permission> = {}): Permission[] {
  return resources.map((resource) => ({ group, resource, verbs, vital, ...more }));
}

function schedulingPermissions(line: CommandLine, release: string): Permission[] {
  const since = (first: string, ...resources: string[]) => (within(release, first) ? resources : []);
  // From 1.33 start-up waits for every informer; earlier releases log the refusal and go on.
  const watched = (group: string, resources: string[]) => each(group, resources, LIST_WATCH, within(release, '1.33') ? ['list'] : []);
  const devices = within(release, '1.35') || line.bool('enable-dynamic-resource-allocation');
  return [
    ...each('', ['nodes'], [...READ, 'update'], ['list']),
    ...each('', ['pods'], READ, ['list'], { spare: ['get'] }),
    ...each('', ['pods/eviction'], ['create'], []),
    ...each('', ['events'], ['create', 'patch'], []),
    ...watched('', ['services', 'replicationcontrollers', 'persistentvolumes', 'persistentvolumeclaims', ...since('1.22', 'namespaces')]),
    ...watched('apps', ['daemonsets', 'replicasets', 'statefulsets']),
    ...watched('batch', ['jobs']),
    ...watched('policy', ['poddisruptionbudgets']),
    ...watched('storage.k8s.io', ['storageclasses', 'csinodes', ...since('1.21', 'csidrivers', 'csistoragecapacities'), ...since('1.32', 'volumeattachments')]),
    ...watched('resource.k8s.io', devices ? ['resourceclaims', 'resourceslices', 'deviceclasses'] : []),
    // Reported as needed by 1.35, though its source does not show that.
    ...each('apps', since('1.35', 'deployments'), LIST_WATCH, [], { spare: LIST_WATCH }),
    ...each('', since('1.35', 'resourcequotas'), LIST_WATCH, [], { spare: LIST_WATCH }),
  ];
}

function featurePermissions(line: CommandLine, release: string): Permission[] {
  const group = 'autoscaling.x-k8s.io';
  const bufferController = line.bool('capacity-buffer-controller-enabled');
  return [
    ...(line.bool('enable-provisioning-requests') ? [
      ...each(group, ['provisioningrequests'], [...READ, 'delete'], ['list']),
      ...each(group, ['provisioningrequests/status'], ['update', 'patch'], []),
      ...each('', ['podtemplates'], READ, ['list']),
    ] : []),
    ...(bufferController || line.bool('capacity-buffer-pod-injection-enabled') ? [
      ...each(group, ['capacitybuffers'], LIST_WATCH, ['list']),
      ...each(group, ['capacitybuffers/status'], ['update'], []),
      ...each('', ['podtemplates'], [...READ, 'create', 'update'], ['list']),
      ...each('apps', ['deployments'], LIST_WATCH, []),
      ...each('', bufferController && within(release, '1.36') ? ['pods'] : [], ['create'], []),
    ] : []),
    ...(line.bool('capacity-quotas-enabled') ? [
      ...each(group, ['capacityquotas'], READ, []),
      ...each(group, ['capacityquotas/status'], ['update', 'patch'], []),
    ] : []),
  ];
}

function namespacedPermissions(line: CommandLine, release: string): Permission[] {
  const scope = { purpose: 'state', namespace: line.written('namespace') ?? 'kube-system' };
  const leaseName = (within(release, '1.21') && line.written('leader-elect-resource-name')) || line.written('lease-resource-name') || 'cluster-autoscaler';
  const statusName = line.written('status-config-map-name') ?? 'cluster-autoscaler-status';
  return [
    ...(line.bool('leader-elect') === false ? [] : leasePermissions(scope, leaseName)),
    ...(line.bool('write-status-configmap') === false ? [] : [
      ...each('', ['configmaps'], ['create'], [], { scope }),
      ...each('', ['configmaps'], ['get', 'update', 'delete'], [], { scope, name: statusName }),
    ]),
    ...each('', line.written('expander')?.split(',').includes('priority') ? ['configmaps'] : [], LIST_WATCH, [], { scope }),
  ];
}

function clusterApiPermissions(line: CommandLine, release: string): Permission[] {
  const [watchedNamespace] = discoveryNamespaces(line.all('node-group-auto-discovery'));
  const scope: RoleScope | undefined = watchedNamespace && within(release, '1.21') ? { purpose: 'cluster-api', namespace: watchedNamespace } : undefined;
  const groups = ['machinedeployments', 'machinesets'];
  const pools = within(release, '1.27') ? ['machinepools'] : [];
  const resize = within(release, '1.33') ? ['get', 'patch', 'update'] : ['get', 'update'];
  const optional = { scope, spare: resize };
  const group = 'cluster.x-k8s.io';
  return [
    ...each(group, groups, READ, ['list'], { scope }),
    // Watched only where the cluster serves them.
    ...each(group, pools, READ, [], { scope }),
    ...each(group, ['machines'], [...READ, 'update'], ['list'], { scope }),
    ...each(group, ['machinedeployments/scale'], resize, within(release, '1.34') ? ['get', 'patch'] : ['get'], { scope, spare: within(release, '1.34') ? ['update'] : [] }),
    ...each(group, ['machinesets/scale', ...pools.map((pool) => `${pool}/scale`)], resize, [], optional),
    // Each infrastructure provider has template kinds of its own, and RBAC has no pattern for them.
    ...each(`infrastructure.${group}`, within(release, '1.25') ? ['*'] : [], LIST_WATCH, [], { scope }),
  ];
}
