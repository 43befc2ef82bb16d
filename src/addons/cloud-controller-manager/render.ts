import { chooseRelease } from '../../catalog/release-choice';
import { CloudPermissions } from '../../core/credentials/cloud-permissions';
import { CommandLine } from '../../core/flags/command-line';
import { chooseFlags, containerArguments, readBack } from '../../core/flags/flag-layers';
import { Identity } from '../../core/kube/identity';
import { KubeObject, textAt } from '../../core/kube/object';
import { joinParts, MountedFile, mountFile, mountSecretKey } from '../../core/kube/pod-parts';
import { workloadObject } from '../../core/kube/workload';
import { makePlan, Plan, PlannedObject, Rendered } from '../../core/plan';
import { addonFields, flags, MISPLACED_PROPS, podOptions } from '../../core/props/addon-shapes';
import { boolean, integer, matching, required, struct, text } from '../../core/props/shape';
import { Report, RuleFinding } from '../../core/report';
import { apiServerParts, BOOTSTRAP_TOLERATIONS, CONTROL_PLANE_NODES } from './bootstrap';
import { CloudContext, CloudSetup } from './cloud';
import { cloudOf, CloudProvider, cloudProvider, CLOUDS } from './cloud-provider';
import { kopsFragment, refuseWhatKopsOwns } from './kops';
import { nodeManagerObjects } from './node-manager';
import { controllerPermissions } from './permissions';
import { networkFlags, podNetwork } from './pod-network';
import { ApiServerEndpoint, CloudControllerManagerProps, NodeManagerOptions } from './props';

export interface CloudControllerManagerOutputs {
  readonly image: string;
  readonly serviceAccountName: string;
  readonly cloudPermissions: CloudPermissions;
  readonly kopsFragment: KubeObject;
  /** What stands in the way of the fragment, for whoever asks for it. */
  readonly kopsFindings: readonly RuleFinding[];
}

const shape = struct<CloudControllerManagerProps>({
  ...addonFields,
  cloudProvider: required(cloudProvider),
  podNetwork,
  apiServer: struct<ApiServerEndpoint>({
    host: required(matching(/^[A-Za-z0-9.-]+$|^[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*$/, 'a host name or address, without scheme or port')),
    port: integer(1, 65535),
  }),
  securePort: integer(1, 65535),
  installedByKops: boolean,
  nodeManager: struct<NodeManagerOptions>({ image: text, flags, pod: podOptions }),
}, MISPLACED_PROPS);

export function planCloudControllerManager(props: CloudControllerManagerProps): Plan<CloudControllerManagerOutputs> {
  return makePlan(shape, props, render);
}

function render(props: CloudControllerManagerProps, report: Report): Rendered<CloudControllerManagerOutputs> | undefined {
  const name = cloudOf(props.cloudProvider);
  const cloud = CLOUDS[name];
  const runnable = chooseRelease(`${name}-cloud-controller-manager`, props, report);
  if (!runnable) return undefined;
  if (props.nodeManager && name !== 'azure') {
    report.error('prop-conflict', { message: `nodeManager is set, but only Azure has one, and the cloud is ${name}`, fix: 'remove it' });
  }

  const { release, facts } = runnable;
  const identity = new Identity(facts.binary, props.pod);
  const network = networkFlags(props.podNetwork, name, cloud.network, report);
  const writesRoutes = network['configure-cloud-routes'] === true;
  const context = { clusterName: props.cluster.name, namespace: identity.namespace, release, writesRoutes, report };
  const { file, setup } = configure(props.cloudProvider, identity, context);

  const layers = {
    defaults: {
      'cluster-name': context.clusterName,
      ...network,
      ...cloud.defaultFlags?.(context.clusterName, network['allocate-node-cidrs'] === true),
    },
    typed: {
      cloudProvider: { 'cloud-provider': name, 'cloud-config': file.path },
      podNetwork: props.podNetwork ? network : {},
      securePort: { 'secure-port': props.securePort },
    },
    props,
    release,
    facts,
  };
  const chosen = chooseFlags(layers, report);
  const args = containerArguments(chosen, layers, report);
  const line = readBack(args, layers);

  const kind = props.pod?.replicas === undefined ? 'DaemonSet' : 'Deployment';
  const workload = workloadObject(identity, {
    kind,
    containerName: 'cloud-controller-manager',
    runnable,
    args,
    parts: joinParts(file, setup.parts, apiServerParts(props.apiServer)),
    config: setup.config,
    waivers: props.waivers,
    hostNetwork: true,
    dnsPolicy: 'Default',
    priorityClassName: 'system-cluster-critical',
    tolerations: BOOTSTRAP_TOLERATIONS,
    placement: CONTROL_PLANE_NODES,
    requests: { cpu: '100m', memory: '128Mi' },
    livenessProbe: livenessProbe(line, props.pod?.hostNetwork ?? true),
  }, report);
  const configMap = { apiVersion: 'v1', kind: 'ConfigMap', metadata: identity.metadata(), data: { [cloud.configFile]: setup.config } };
  const nodeManager = name === 'azure' ? nodeManagerObjects(props, release, writesRoutes, report) : [];
  const objects: PlannedObject[] = [
    ...identity.accessObjects([...controllerPermissions(line, name, release), ...setup.permissions ?? []], report),
    ...(setup.config === undefined ? [] : [{ id: 'config-map', object: configMap }]),
    { id: kind === 'DaemonSet' ? 'daemon-set' : 'deployment', object: workload },
    ...nodeManager,
  ];

  if (props.installedByKops) refuseWhatKopsOwns(props, report);
  const kopsReport = props.installedByKops ? report : new Report();
  const nodeManagerImage = textAt(nodeManager.at(-1)?.object, 'spec', 'template', 'spec', 'containers', 0, 'image');
  const { actions, roles } = cloud.cloudPermissions(line.bool('configure-cloud-routes') ?? writesRoutes);
  return {
    cluster: props.cluster,
    objects: objects.map((planned) => ({ ...planned, judgedOnly: props.installedByKops })),
    outputs: {
      image: runnable.image,
      serviceAccountName: identity.account,
      cloudPermissions: { actions: [...actions, ...setup.cloudActions ?? []].sort(), roles },
      kopsFragment: kopsFragment(chosen, runnable, nodeManagerImage, kopsReport),
      kopsFindings: props.installedByKops ? [] : kopsReport.findings,
    },
  };
}

function configure(provider: CloudProvider, identity: Identity, context: CloudContext): { file: MountedFile; setup: Partial<CloudSetup> } {
  const made = provider._choice;
  const cloud = CLOUDS[cloudOf(provider)];
  const unseen = { permissions: cloud.unseenConfigPermissions };
  if (made.kind === 'fromSecret') return { file: mountSecretKey('cloud-config', cloud.configFile, made.options.secret), setup: unseen };
  if (made.kind === 'fromHostPath') {
    const { path } = made.options;
    const volumes = [{ name: 'cloud-config', hostPath: { path, type: 'File' } }];
    return { file: { path, volumes, volumeMounts: [{ name: 'cloud-config', mountPath: path, readOnly: true }] }, setup: unseen };
  }
  return { file: mountFile('cloud-config', cloud.configFile, { configMap: { name: identity.name } }), setup: cloud.setUp(made.options, context) };
}

function livenessProbe(line: CommandLine, hostNetwork: boolean): KubeObject | undefined {
  const port = line.int('secure-port');
  if (!port) return undefined;
  const bound = line.text('bind-address');
  // The node has no address until this very pod gives it one.
  const anyAddress = hostNetwork ? '127.0.0.1' : undefined;
  const host = bound === undefined || ['', '0.0.0.0', '::'].includes(bound) ? anyAddress : bound;
  return { httpGet: { scheme: 'HTTPS', host, port, path: '/healthz' }, initialDelaySeconds: 20, timeoutSeconds: 15, failureThreshold: 8 };
}
