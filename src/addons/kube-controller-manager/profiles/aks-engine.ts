import { parseGoDuration } from '../../../core/flags/go-values';
import { boolean, oneOf, satisfying, struct, text } from '../../../core/props/shape';
import { Report } from '../../../core/report';
import { AksNetworkOptions, aksNetwork, NETWORK_PLUGINS, NETWORK_POLICIES } from './aks-network';
import { ProfileLayers } from './layers';

/** The parts of aks-engine's API model that reach the controller manager. Its cluster subnet is `podCidrs`. */
export interface AksEngineOptions extends AksNetworkOptions {
  /**
   * Whether the cloud is Azure Stack Hub, which gets longer periods.
   * @default false
   */
  readonly azureStack?: boolean;
  /**
   * The master profile's DNS prefix, which becomes the cluster's name.
   * @default - there is no master profile, and the name is not fixed
   */
  readonly dnsPrefix?: string;
  /**
   * Whether a cloud controller manager takes the in-tree provider's place.
   * @default - true wherever the in-tree provider cannot serve: from 1.29, and from 1.21 on Azure Stack
   */
  readonly useCloudControllerManager?: boolean;
  /**
   * Whether the cluster has RBAC, which fixes an account for each controller.
   * @default true
   */
  readonly rbac?: boolean;
  /**
   * The kubelets' `--node-status-update-frequency`. A grace period that you set must be four times as long.
   * @default - not checked
   */
  readonly nodeStatusUpdateFrequency?: string;
}

export const aksEngineShape = struct<AksEngineOptions>({
  azureStack: boolean,
  dnsPrefix: text,
  useCloudControllerManager: boolean,
  rbac: boolean,
  nodeStatusUpdateFrequency: satisfying('a duration, such as "10s"', (value) => typeof value === 'string' && parseGoDuration(value) !== undefined),
  networkPlugin: oneOf(NETWORK_PLUGINS),
  networkPolicy: oneOf(NETWORK_POLICIES),
  dualStack: boolean,
  ipv6Only: boolean,
});

const CERTS = '/etc/kubernetes/certs';
const HEARTBEATS = 4;

export function aksEngine(options: AksEngineOptions, podCidrs: readonly string[] | undefined, minor: number, report: Report): ProfileLayers {
  const { azureStack = false, rbac = true } = options;
  const stackNeedsExternal = azureStack && minor >= 21;
  const external = options.useCloudControllerManager ?? (minor >= 29 || stackNeedsExternal);
  if (!external && stackNeedsExternal) {
    report.error('profile-conflict', { message: 'on Azure Stack, 1.21 and later need a cloud controller manager', fix: 'set useCloudControllerManager: true', subject: 'cloud-provider' });
  }
  const during = (first: number, last: number, value: boolean) => (minor >= first && minor <= last ? value : undefined);
  return {
    consumes: ['podCidrs'],
    fixed: {
      ...aksNetwork(options, podCidrs, report),
      'kubeconfig': '/var/lib/kubelet/kubeconfig',
      'root-ca-file': `${CERTS}/ca.crt`,
      'cluster-signing-cert-file': `${CERTS}/ca.crt`,
      'cluster-signing-key-file': `${CERTS}/ca.key`,
      'service-account-private-key-file': `${CERTS}/apiserver.key`,
      'leader-elect': true,
      'v': 2,
      'controllers': ['*', 'bootstrapsigner', 'tokencleaner'],
      'cluster-name': options.dnsPrefix,
      'cloud-provider': external ? 'external' : 'azure',
      'cloud-config': external ? undefined : '/etc/kubernetes/azure.json',
      'use-service-account-credentials': rbac || undefined,
    },
    defaults: {
      'node-monitor-grace-period': azureStack ? '5m' : '40s',
      'pod-eviction-timeout': minor >= 27 ? undefined : azureStack ? '5m' : '5m0s',
      'route-reconciliation-period': azureStack ? '1m' : '10s',
      'terminated-pod-gc-threshold': 5000,
      'profiling': false,
      'use-service-account-credentials': false,
      'bind-address': '127.0.0.1',
      'tls-min-version': 'VersionTLS12',
    },
    defaultGates: {
      LocalStorageCapacityIsolation: during(20, 26, true),
      LegacyServiceAccountTokenNoAutoGeneration: during(24, 26, false),
      PodSecurity: during(25, 27, true),
    },
  };
}

/** For a grace period that the user set. */
export function checkGracePeriod({ nodeStatusUpdateFrequency: frequency = '' }: AksEngineOptions, grace: string, report: Report): void {
  const [beat, period] = [frequency, grace].map(parseGoDuration);
  if (beat === undefined || period === undefined || period >= HEARTBEATS * beat) return;
  report.error('profile-conflict', {
    message: `--node-monitor-grace-period is ${grace}, less than ${HEARTBEATS} of the kubelets' status updates at ${frequency}`,
    fix: `give at least ${HEARTBEATS * beat}s`,
    subject: 'node-monitor-grace-period',
  });
}
