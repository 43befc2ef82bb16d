import { AddonProps } from '../../core/props/addon-props';
import { AutoscalerProvider } from './autoscaler-provider';

/** How the autoscaler chooses among node groups that could take a pod. */
export enum Expander {
  /** Any of them. Nothing may follow it. */
  RANDOM = 'random',
  /** The one that takes the most pods. */
  MOST_PODS = 'most-pods',
  /** The one that leaves the least CPU and memory idle. */
  LEAST_WASTE = 'least-waste',
  /** The one that needs the fewest nodes. */
  LEAST_NODES = 'least-nodes',
  /** The cheapest. GCE only. */
  PRICE = 'price',
  /** The highest in `priorities`. */
  PRIORITY = 'priority',
  /** Whichever a service of yours picks. */
  GRPC = 'grpc',
}

/** Node groups that share a priority. */
export interface NodeGroupPriority {
  /** 0 or more; the highest wins. */
  readonly priority: number;
  /**
   * Groups by their exact names. A kops instance group's name stands for all of its groups.
   * @default - none
   */
  readonly names?: string[];
  /**
   * Unanchored RE2 patterns for a group's id: its URL on GCE, `Kind/namespace/name` on Cluster API, and otherwise its name.
   * @default - none
   */
  readonly patterns?: string[];
}

/** The autoscaler's PodDisruptionBudget. */
export interface DisruptionBudgetOptions {
  /**
   * False to write none.
   * @default true
   */
  readonly enabled?: boolean;
  /**
   * How many pods may be evicted at once.
   * @default 1
   */
  readonly maxUnavailable?: number;
}

/** The Service in front of the autoscaler's metrics. */
export interface MetricsServiceOptions {
  /**
   * False to write none.
   * @default true
   */
  readonly enabled?: boolean;
  /**
   * Annotations for the Service alone.
   * @default - none
   */
  readonly annotations?: Record<string, string>;
}

/** A ServiceMonitor for the Prometheus Operator, whose definition must be installed first. */
export interface ServiceMonitorOptions {
  /**
   * Its namespace.
   * @default - the autoscaler's
   */
  readonly namespace?: string;
  /**
   * The labels that your Prometheus selects.
   * @default - the autoscaler's own
   */
  readonly labels?: Record<string, string>;
  /**
   * How often to scrape, such as `30s`.
   * @default - Prometheus' own interval
   */
  readonly interval?: string;
}

/** Props of a cluster autoscaler. Durations are written as Go reads them, such as `5m` or `1h30m`. */
export interface ClusterAutoscalerProps extends AddonProps {
  /** The cloud and its node groups. */
  readonly cloudProvider: AutoscalerProvider;
  /**
   * Expanders in order; each breaks the ties of the one before. More than one needs 1.23.
   * @default - `priority` if there are `priorities`; otherwise the release's own
   */
  readonly expanders?: Expander[];
  /**
   * What the priority expander prefers.
   * @default - none
   */
  readonly priorities?: NodeGroupPriority[];
  /**
   * How often the cluster is looked at.
   * @default - ten seconds
   */
  readonly scanInterval?: string;
  /**
   * Whether nodes are ever removed.
   * @default true
   */
  readonly scaleDownEnabled?: boolean;
  /**
   * How long a node must sit unneeded before it is removed.
   * @default - ten minutes
   */
  readonly scaleDownUnneededTime?: string;
  /**
   * The same, for a node that is not ready.
   * @default - twenty minutes
   */
  readonly scaleDownUnreadyTime?: string;
  /**
   * How long nothing is removed after a scale-up.
   * @default - ten minutes
   */
  readonly scaleDownDelayAfterAdd?: string;
  /**
   * How long nothing more is removed after a node is deleted.
   * @default - no pause
   */
  readonly scaleDownDelayAfterDelete?: string;
  /**
   * How long nothing is removed after a removal fails.
   * @default - three minutes
   */
  readonly scaleDownDelayAfterFailure?: string;
  /**
   * The requested share of a node, from 0 to 1, below which it may be removed.
   * @default 0.5
   */
  readonly scaleDownUtilizationThreshold?: number;
  /**
   * How long a new node may take to join.
   * @default - fifteen minutes
   */
  readonly maxNodeProvisionTime?: string;
  /**
   * How old a pending pod must be to cause a scale-up.
   * @default - no delay
   */
  readonly newPodScaleUpDelay?: string;
  /**
   * Keep groups of like nodes at like sizes, such as one group's zones.
   * @default false
   */
  readonly balanceSimilarNodeGroups?: boolean;
  /**
   * Keep nodes whose pods use local storage.
   * @default true
   */
  readonly skipNodesWithLocalStorage?: boolean;
  /**
   * Keep nodes that run pods of `kube-system`.
   * @default true
   */
  readonly skipNodesWithSystemPods?: boolean;
  /**
   * The HTTP port for health and metrics. The probe and the Service follow it.
   * @default 8085
   */
  readonly port?: number;
  /**
   * The PodDisruptionBudget.
   * @default - one that lets one pod go at a time
   */
  readonly disruptionBudget?: DisruptionBudgetOptions;
  /**
   * The Service for the metrics port.
   * @default - one is written
   */
  readonly metricsService?: MetricsServiceOptions;
  /**
   * Write a ServiceMonitor for that Service.
   * @default - none
   */
  readonly serviceMonitor?: ServiceMonitorOptions;
}
