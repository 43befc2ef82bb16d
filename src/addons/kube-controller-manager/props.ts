import { ComponentProps } from '../../core/props/addon-props';
import { ControllerManagerProfile } from './profile';

/** How replicas agree on which of them acts. */
export interface LeaderElectionOptions {
  /**
   * Whether they hold an election at all.
   * @default true
   */
  readonly enabled?: boolean;
  /**
   * How long the others wait before they take over.
   * @default - fifteen seconds
   */
  readonly leaseDuration?: string;
  /**
   * How long the leader tries to renew before it gives up.
   * @default - ten seconds
   */
  readonly renewDeadline?: string;
  /**
   * The pause between tries.
   * @default - two seconds
   */
  readonly retryPeriod?: string;
}

/** Keys and certificates, by their paths on the control-plane node. */
export interface CertificateOptions {
  /**
   * The authority that service accounts are told to trust.
   * @default - the installer's
   */
  readonly rootCaFile?: string;
  /**
   * The certificate that signs requests.
   * @default - the installer's
   */
  readonly signingCertFile?: string;
  /**
   * Its key.
   * @default - the installer's
   */
  readonly signingKeyFile?: string;
  /**
   * How long a signed certificate lasts, such as `8760h`.
   * @default - a year
   */
  readonly signingDuration?: string;
  /**
   * The key that signs service account tokens.
   * @default - the installer's
   */
  readonly serviceAccountKeyFile?: string;
}

/** One entry of `extraArgs` in kubeadm v1beta4 and Cluster API v1beta2. */
export interface ExtraArg {
  /** The flag, without dashes. */
  readonly name: string;
  /** Its value. */
  readonly value: string;
}

/** Props of a kube-controller-manager. `image` and `patches` are for its static pod. Durations are written as Go reads them, such as `40s`. */
export interface KubeControllerManagerProps extends ComponentProps {
  /**
   * Flags that are fixed, and defaults under yours.
   * @default ControllerManagerProfile.upstream()
   */
  readonly profile?: ControllerManagerProfile;
  /**
   * Feature gates, merged one by one with the profile's.
   * @default - none
   */
  readonly featureGates?: Record<string, boolean>;
  /**
   * The cluster's name in cloud resources.
   * @default - the installer's
   */
  readonly clusterName?: string;
  /**
   * The pod range, or one of each family for dual stack.
   * @default - the installer's
   */
  readonly podCidrs?: string[];
  /**
   * The Service range, or one of each family.
   * @default - the installer's
   */
  readonly serviceCidrs?: string[];
  /**
   * Whether it gives nodes their pod ranges. Set it to false where the cloud controller manager does.
   * @default - true if `podCidrs` is given
   */
  readonly allocateNodeCidrs?: boolean;
  /**
   * The prefix length of each node's IPv4 range.
   * @default 24
   */
  readonly nodeCidrMaskSizeIpv4?: number;
  /**
   * The prefix length of each node's IPv6 range.
   * @default 64
   */
  readonly nodeCidrMaskSizeIpv6?: number;
  /**
   * `external` with a cloud controller manager, or an in-tree provider on the releases that have one.
   * @default - none
   */
  readonly cloudProvider?: string;
  /**
   * Whether an in-tree provider writes routes.
   * @default - the binary's own
   */
  readonly configureCloudRoutes?: boolean;
  /**
   * `*` for those that are on by default, `name` to add one and `-name` to remove one.
   * @default - the installer's
   */
  readonly controllers?: string[];
  /**
   * How replicas agree on which of them acts.
   * @default - the binary's own
   */
  readonly leaderElection?: LeaderElectionOptions;
  /**
   * Keys and certificates.
   * @default - the installer's
   */
  readonly certificates?: CertificateOptions;
  /**
   * How often nodes' health is looked at.
   * @default - five seconds
   */
  readonly nodeMonitorPeriod?: string;
  /**
   * How long a node may be silent before it is marked unhealthy.
   * @default - 40 seconds, and 50 from 1.32
   */
  readonly nodeMonitorGracePeriod?: string;
  /**
   * The same, for a node that is starting.
   * @default - a minute
   */
  readonly nodeStartupGracePeriod?: string;
  /**
   * How many terminated pods are kept.
   * @default 12500
   */
  readonly terminatedPodGcThreshold?: number;
  /**
   * How many workers the garbage collector has.
   * @default 20
   */
  readonly concurrentGcSyncs?: number;
}
