import { createHash } from 'node:crypto';
import { derive } from '../placeholder';
import { Waiver } from '../props/addon-props';
import { Toleration } from '../props/pod-options';
import { Report } from '../report';
import { COMPONENT_ANNOTATION, CONFIG_CHECKSUM_ANNOTATION, WAIVERS_ANNOTATION } from './annotations';
import { Identity } from './identity';
import { KubeObject, nonEmpty } from './object';
import { joinParts, PodParts } from './pod-parts';

/** What is needed to start one release. */
export interface Runnable {
  readonly image: string;
  readonly command: readonly string[];
  /** The value of the component annotation. */
  readonly declaration: string;
}

/** A component's own needs and defaults, over which the user's pod options are laid. */
export interface WorkloadDefaults {
  readonly kind: 'Deployment' | 'DaemonSet';
  readonly containerName: string;
  readonly runnable: Runnable;
  readonly args: readonly string[];
  readonly parts: PodParts;
  readonly config?: string;
  readonly waivers?: readonly Waiver[];
  readonly hostNetwork: boolean;
  readonly dnsPolicy?: string;
  readonly priorityClassName: string;
  readonly tolerations: readonly Toleration[];
  /** Alternatives, each one requirement on a node's labels. */
  readonly placement: readonly KubeObject[];
  readonly requests: Readonly<Record<string, string>>;
  readonly podSecurityContext?: KubeObject;
  readonly ports?: readonly KubeObject[];
  readonly livenessProbe?: KubeObject;
}

export const NOT_WINDOWS = [{ key: 'kubernetes.io/os', operator: 'NotIn', values: ['windows'] }];

export function workloadObject(identity: Identity, defaults: WorkloadDefaults, report: Report): KubeObject {
  const { options, selector } = identity;
  const hostNetwork = options.hostNetwork ?? defaults.hostNetwork;
  const checksum = defaults.config === undefined ? undefined : derive(defaults.config, (config) => createHash('sha256').update(config).digest('hex'));
  // A second pod on the host network would find its port taken.
  const noSurge = { type: 'RollingUpdate', rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } };
  return {
    apiVersion: 'apps/v1',
    kind: defaults.kind,
    metadata: identity.metadata({
      annotations: { [COMPONENT_ANNOTATION]: defaults.runnable.declaration, ...waiverAnnotation(defaults.waivers) },
    }),
    spec: {
      ...(defaults.kind === 'Deployment'
        ? { replicas: options.replicas ?? 1, strategy: options.updateStrategy ?? (hostNetwork ? noSurge : undefined) }
        : { updateStrategy: options.updateStrategy }),
      selector: { matchLabels: selector },
      template: {
        metadata: {
          labels: { ...selector, ...options.labels, ...options.podLabels },
          annotations: nonEmpty({ ...(checksum === undefined ? {} : { [CONFIG_CHECKSUM_ANNOTATION]: checksum }), ...options.podAnnotations }),
        },
        spec: podSpec(identity, defaults, hostNetwork, report),
      },
    },
  };
}

export function waiverAnnotation(waivers: readonly Waiver[] = []): Record<string, string> {
  return waivers.length === 0 ? {} : { [WAIVERS_ANNOTATION]: JSON.stringify(waivers.map(({ rule, subject, reason }) => ({ rule, subject, reason }))) };
}

function podSpec(identity: Identity, defaults: WorkloadDefaults, hostNetwork: boolean, report: Report): KubeObject {
  const { options } = identity;
  for (const { name } of options.env ?? []) {
    if (defaults.parts.env?.some((ours) => ours.name === name)) {
      report.error('prop-conflict', { message: `pod.env sets ${name}, which is set from cloudProvider or apiServer too`, fix: 'remove it from pod.env, and give the value there', subject: String(name) });
    }
  }
  const { env, volumes, volumeMounts } = joinParts(defaults.parts, options);
  const nodeAffinity = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: defaults.placement.map((term) => ({ matchExpressions: [term] })) } };
  const podAntiAffinity = {
    requiredDuringSchedulingIgnoredDuringExecution: [{ labelSelector: { matchLabels: identity.selector }, topologyKey: 'kubernetes.io/hostname' }],
  };
  return {
    serviceAccountName: identity.account,
    priorityClassName: options.priorityClassName ?? defaults.priorityClassName,
    hostNetwork: hostNetwork || undefined,
    dnsPolicy: options.dnsPolicy ?? defaults.dnsPolicy,
    dnsConfig: options.dnsConfig,
    nodeSelector: nonEmpty(options.nodeSelector),
    affinity: nonEmpty({
      ...(nonEmpty(options.nodeSelector) ? {} : { nodeAffinity }),
      ...(hostNetwork && defaults.kind === 'Deployment' ? { podAntiAffinity } : {}),
      ...options.affinity,
    }),
    tolerations: nonEmpty([...defaults.tolerations, ...options.tolerations ?? []]),
    topologySpreadConstraints: nonEmpty(options.topologySpreadConstraints),
    securityContext: { seccompProfile: { type: 'RuntimeDefault' }, ...defaults.podSecurityContext, ...options.podSecurityContext },
    imagePullSecrets: nonEmpty(options.imagePullSecrets?.map((name) => ({ name }))),
    containers: [{
      name: options.containerName ?? defaults.containerName,
      image: defaults.runnable.image,
      imagePullPolicy: options.imagePullPolicy,
      command: defaults.runnable.command,
      args: defaults.args,
      env: nonEmpty(env),
      envFrom: nonEmpty(options.envFrom),
      ports: defaults.ports,
      livenessProbe: defaults.livenessProbe,
      resources: options.resources ?? { requests: defaults.requests },
      securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ['ALL'] }, ...options.containerSecurityContext },
      volumeMounts: nonEmpty(volumeMounts),
    }],
    volumes: nonEmpty(volumes),
  };
}
