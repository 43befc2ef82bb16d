import { BinaryFacts } from './binary-facts';
import { CommandLine } from './flags/command-line';
import { Bundle } from './kube/bundle';
import { Location } from './kube/object';
import { KubernetesVersion } from './version';

export const CONTROL_PLANE_KINDS = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kubelet', 'kube-proxy'] as const;

/** The five binaries that are released with Kubernetes itself. */
export type ControlPlaneKind = (typeof CONTROL_PLANE_KINDS)[number];
export type ComponentKind = ControlPlaneKind | 'cluster-autoscaler' | 'cloud-controller-manager' | 'cloud-node-manager';

export function isControlPlane(kind: string): kind is ControlPlaneKind {
  return (CONTROL_PLANE_KINDS as readonly string[]).includes(kind);
}

/** What is known of the cluster that a component serves. */
export interface ServedCluster {
  readonly version?: KubernetesVersion;
  readonly complete: boolean;
  /** Set when this is a version to upgrade to, so that each component is judged as the release that goes with it. */
  readonly projected?: boolean;
  /** What a release accepts, counting the user's own catalog files. */
  factsFor(binary: string, release: string): BinaryFacts;
}

/** The container that a component runs in. */
export interface Workload {
  readonly kind: string;
  readonly namespace?: string;
  /** The pod template, or the Pod itself. */
  readonly template: Location;
  readonly pod: Location;
  readonly container: Location;
  /** Each variable's value; undefined for one that is set at run time. */
  readonly env: ReadonlyMap<string, string | undefined>;
  /** Whether `envFrom` may set variables besides. */
  readonly openEnv: boolean;
}

/** One run of a binary that we know, wherever it was found. */
export interface Component {
  readonly kind: ComponentKind;
  /** The catalog's name for it; unset for a third party's build. */
  readonly binary?: string;
  readonly release?: string;
  /** How messages name it, such as `cluster-autoscaler 1.33.6`. */
  readonly title: string;
  readonly cloud?: string;
  readonly facts?: BinaryFacts;
  readonly line: CommandLine;
  /** Set when an installer adds flags that we do not see, so that no flag can be called missing. */
  readonly partial?: boolean;
  readonly at: Location;
  readonly workload?: Workload;
  readonly bundle: Bundle;
  readonly cluster: ServedCluster;
}
