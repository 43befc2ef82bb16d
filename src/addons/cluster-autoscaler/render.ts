import { chooseRelease } from '../../catalog/release-choice';
import { CloudPermissions } from '../../core/credentials/cloud-permissions';
import { CommandLine } from '../../core/flags/command-line';
import { chooseFlags, containerArguments, readBack } from '../../core/flags/flag-layers';
import { Identity } from '../../core/kube/identity';
import { nonEmpty } from '../../core/kube/object';
import { joinParts, mountFile } from '../../core/kube/pod-parts';
import { policyRules } from '../../core/kube/rbac';
import { NOT_WINDOWS, workloadObject } from '../../core/kube/workload';
import { makePlan, Plan, PlannedObject, Rendered } from '../../core/plan';
import { addonFields, MISPLACED_PROPS } from '../../core/props/addon-shapes';
import { annotations, dnsLabel, labels } from '../../core/props/names';
import { RbacRule } from '../../core/props/pod-options';
import { boolean, integer, like, list, matching, oneOf, required, struct, text } from '../../core/props/shape';
import { Report } from '../../core/report';
import { within } from '../../core/version';
import { DEFAULT_PORT, listenAddress } from './address';
import { autoscalerProvider, CLOUDS } from './autoscaler-provider';
import { companionObjects, PORT_NAME } from './companions';
import { autoscalerPermissions, byIdentity } from './permissions';
import { PRIORITIES_NAME, prioritiesConfigMap } from './priorities';
import { ClusterAutoscalerProps, DisruptionBudgetOptions, Expander, MetricsServiceOptions, NodeGroupPriority, ServiceMonitorOptions } from './props';
import { flagFields, typedFlags } from './typed-flags';

export interface ClusterAutoscalerOutputs {
  readonly image: string;
  readonly serviceAccountName: string;
  readonly cloudPermissions: CloudPermissions;
  readonly kubeconfigRules: RbacRule[];
}

const BINARY = 'cluster-autoscaler';
const CONFIG_FILE = 'cloud.conf';
const NOBODY = 65534;

const shape = struct<ClusterAutoscalerProps>({
  ...addonFields,
  ...flagFields,
  cloudProvider: required(autoscalerProvider),
  expanders: list(oneOf(Object.values(Expander)), 1),
  priorities: like(
    "[{ priority: 10, patterns: ['.*spot.*'] }]",
    list(struct<NodeGroupPriority>({ priority: required(integer(0)), names: list(text), patterns: list(text) }), 1),
  ),
  port: integer(1, 65535),
  disruptionBudget: like('{ enabled: false }', struct<DisruptionBudgetOptions>({ enabled: boolean, maxUnavailable: integer(0) })),
  metricsService: like('{ enabled: false }', struct<MetricsServiceOptions>({ enabled: boolean, annotations })),
  serviceMonitor: struct<ServiceMonitorOptions>({ namespace: dnsLabel, labels, interval: matching(/^(\d+(ms|[smhdwy]))+$/, 'an interval such as "30s"') }),
}, { ...MISPLACED_PROPS, expanderPriorities: 'priorities', podDisruptionBudget: 'disruptionBudget', autoDiscovery: 'the autoDiscovery option of cloudProvider' });

export function planClusterAutoscaler(props: ClusterAutoscalerProps): Plan<ClusterAutoscalerOutputs> {
  return makePlan(shape, props, render);
}

function render(props: ClusterAutoscalerProps, report: Report): Rendered<ClusterAutoscalerOutputs> | undefined {
  const runnable = chooseRelease(BINARY, props, report);
  const provider = props.cloudProvider._choice.kind.toLowerCase();
  const cloud = CLOUDS.get(provider);
  if (!runnable || !cloud) return undefined;

  const { release, facts } = runnable;
  const setup = cloud.setUp(props.cloudProvider._choice.options, { clusterName: props.cluster.name, release, report });
  // A management cluster runs one autoscaler for each of its workload clusters.
  const identity = new Identity(setup.remote ? `${props.cluster.name.replace(/\./g, '-')}-autoscaler` : BINARY, props.pod);
  const config = setup.config === undefined ? undefined : mountFile('cloud-config', CONFIG_FILE, { configMap: { name: identity.name } });

  const layers = {
    defaults: {
      // The lease and the status live in the cluster that is scaled, which need not have the pod's namespace.
      namespace: setup.remote ? 'kube-system' : identity.namespace,
      expander: props.priorities && (within(release, '1.23') ? 'priority,least-waste' : 'priority'),
    },
    typed: {
      cloudProvider: {
        'cloud-provider': provider,
        'cloud-config': config?.path,
        'nodes': nonEmpty(setup.groups?.map(({ minSize, maxSize, id }) => `${minSize}:${maxSize}:${id}`)),
        'node-group-auto-discovery': nonEmpty(setup.discovery),
        ...setup.flags,
      },
      ...typedFlags(props),
    },
    props,
    release,
    facts,
  };
  const args = containerArguments(chooseFlags(layers, report), layers, report);
  const line = readBack(args, layers);
  const port = listenAddress(line)?.port ?? DEFAULT_PORT;
  const permissions = byIdentity(line, autoscalerPermissions(line, release));

  const configMaps: PlannedObject[] = [];
  if (setup.config !== undefined) {
    configMaps.push({ id: 'config-map', object: { apiVersion: 'v1', kind: 'ConfigMap', metadata: identity.metadata(), data: { [CONFIG_FILE]: setup.config } } });
  }
  if (props.priorities) {
    checkPrioritiesAreRead(line, setup.remote ?? false, report);
    const metadata = identity.metadata({ name: PRIORITIES_NAME, namespace: line.written('namespace') });
    configMaps.push({ id: 'priorities', object: prioritiesConfigMap(props.priorities, cloud, setup, metadata, report) });
  }
  const deployment = workloadObject(identity, {
    kind: 'Deployment',
    containerName: BINARY,
    runnable,
    args,
    parts: joinParts(config, setup.parts),
    config: setup.config,
    waivers: props.waivers,
    hostNetwork: false,
    priorityClassName: 'system-cluster-critical',
    tolerations: [],
    placement: NOT_WINDOWS,
    requests: { cpu: '100m', memory: '300Mi' },
    podSecurityContext: { runAsNonRoot: true, runAsUser: NOBODY, fsGroup: NOBODY },
    ports: [{ name: PORT_NAME, containerPort: port, protocol: 'TCP' }],
    livenessProbe: { httpGet: { path: '/health-check', port: PORT_NAME }, timeoutSeconds: 5 },
  }, report);

  return {
    cluster: props.cluster,
    objects: [
      ...identity.accessObjects(permissions.own, report),
      ...configMaps,
      { id: 'deployment', object: deployment },
      ...companionObjects(props, identity, port, report),
    ],
    outputs: {
      image: runnable.image,
      serviceAccountName: identity.account,
      cloudPermissions: cloud.cloudPermissions(line, release),
      kubeconfigRules: policyRules(permissions.remote),
    },
  };
}

function checkPrioritiesAreRead(line: CommandLine, remote: boolean, report: Report): void {
  if (!line.written('expander')?.split(',').includes(Expander.PRIORITY)) {
    report.error('prop-conflict', { message: 'priorities is set, but the priority expander is not among the expanders', fix: 'add Expander.PRIORITY' });
  }
  if (remote) {
    report.error('prop-conflict', {
      message: 'priorities is set, but the autoscaler reads them in the workload cluster and this construct writes to the one it runs in',
      fix: `set expanders alone, and deliver the ConfigMap ${PRIORITIES_NAME} to the workload cluster, for example in a ClusterResourceSet`,
    });
  }
}
