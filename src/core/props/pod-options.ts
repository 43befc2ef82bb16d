/** A taint that the pod accepts, as in a pod spec. */
export interface Toleration {
  /**
   * The taint's key.
   * @default - every key, with the operator `Exists`
   */
  readonly key?: string;
  /**
   * `Equal` or `Exists`.
   * @default "Equal"
   */
  readonly operator?: string;
  /**
   * The taint's value.
   * @default - the empty value
   */
  readonly value?: string;
  /**
   * `NoSchedule`, `PreferNoSchedule` or `NoExecute`.
   * @default - every effect
   */
  readonly effect?: string;
  /**
   * How long the pod stays on a node with a `NoExecute` taint.
   * @default - for ever
   */
  readonly tolerationSeconds?: number;
}

/** A rule of a ClusterRole. */
export interface RbacRule {
  /**
   * The API groups; `''` is the core group.
   * @default - none, for a rule with `nonResourceURLs`
   */
  readonly apiGroups?: string[];
  /**
   * The resources, in the plural.
   * @default - none, for a rule with `nonResourceURLs`
   */
  readonly resources?: string[];
  /**
   * The objects that the rule is limited to.
   * @default - all
   */
  readonly resourceNames?: string[];
  /**
   * Paths such as `/metrics`.
   * @default - none
   */
  readonly nonResourceURLs?: string[];
  /** The verbs that are allowed. */
  readonly verbs: string[];
}

/** The account that the pods run as. */
export interface ServiceAccountOptions {
  /**
   * The account's name.
   * @default - the workload's name
   */
  readonly name?: string;
  /**
   * False for an account that exists already. Roles are bound to it either way.
   * @default true
   */
  readonly create?: boolean;
  /**
   * Annotations, such as `eks.amazonaws.com/role-arn`.
   * @default - none
   */
  readonly annotations?: Record<string, string>;
}

/** Settings of a component's workload. Open objects keep Kubernetes' own shapes. */
export interface PodOptions {
  /**
   * The namespace, which must exist. A chart's own namespace does not apply.
   * @default "kube-system"
   */
  readonly namespace?: string;
  /**
   * The workload's name, from which the other objects take theirs.
   * @default - the component's name, such as `cluster-autoscaler` or `aws-cloud-controller-manager`
   */
  readonly name?: string;
  /**
   * The container's name. Set it to that of a workload you take over, or an apply adds a second container.
   * @default - `cluster-autoscaler`, `cloud-controller-manager` or `cloud-node-manager`
   */
  readonly containerName?: string;
  /**
   * The workload's selector, which cannot change once it is applied.
   * @default - `app.kubernetes.io/name`, set to the workload's name
   */
  readonly selectorLabels?: Record<string, string>;
  /**
   * Labels for every object and for the pods.
   * @default - only the selector's
   */
  readonly labels?: Record<string, string>;
  /**
   * Annotations for every object.
   * @default - none
   */
  readonly annotations?: Record<string, string>;
  /**
   * Labels for the pods alone.
   * @default - none
   */
  readonly podLabels?: Record<string, string>;
  /**
   * Annotations for the pods alone.
   * @default - none
   */
  readonly podAnnotations?: Record<string, string>;
  /**
   * The account that the pods run as.
   * @default - one is created, named after the workload
   */
  readonly serviceAccount?: ServiceAccountOptions;
  /**
   * False to write no roles or bindings, when they are managed elsewhere.
   * @default true
   */
  readonly createRbac?: boolean;
  /**
   * Rules to add to the ClusterRole.
   * @default - only what the release needs
   */
  readonly extraRbacRules?: RbacRule[];
  /**
   * The container's `requests` and `limits`.
   * @default - small requests and no limits
   */
  readonly resources?: Record<string, unknown>;
  /**
   * The number of pods. On a cloud controller manager this makes a Deployment of the DaemonSet.
   * @default - one autoscaler; one cloud controller manager on each control-plane node
   */
  readonly replicas?: number;
  /**
   * A Deployment's `strategy` or a DaemonSet's `updateStrategy`.
   * @default - a rolling update, with no surge on the host network
   */
  readonly updateStrategy?: Record<string, unknown>;
  /**
   * Labels that a node must have. Replaces the default placement.
   * @default - control-plane nodes for a cloud controller manager; otherwise any node but a Windows one
   */
  readonly nodeSelector?: Record<string, string>;
  /**
   * Tolerations, added to those that the component needs to start.
   * @default - only those
   */
  readonly tolerations?: Toleration[];
  /**
   * The pod's `affinity`. Each of its three keys replaces ours, so a `nodeAffinity` replaces the default placement.
   * @default - the default placement
   */
  readonly affinity?: Record<string, unknown>;
  /**
   * The pod's `topologySpreadConstraints`.
   * @default - none
   */
  readonly topologySpreadConstraints?: Record<string, unknown>[];
  /**
   * The pod's priority class.
   * @default - `system-cluster-critical`; `system-node-critical` for the node manager
   */
  readonly priorityClassName?: string;
  /**
   * Whether the pod uses the node's network.
   * @default - true, except for the autoscaler
   */
  readonly hostNetwork?: boolean;
  /**
   * The pod's `dnsPolicy`.
   * @default - `Default`; `ClusterFirst` for the autoscaler
   */
  readonly dnsPolicy?: string;
  /**
   * The pod's `dnsConfig`.
   * @default - none
   */
  readonly dnsConfig?: Record<string, unknown>;
  /**
   * The pod's `securityContext`, laid over ours key by key. A null removes one of our keys; in Python, which drops it, use a patch.
   * @default - the runtime's seccomp profile; the autoscaler also runs as user 65534
   */
  readonly podSecurityContext?: Record<string, unknown>;
  /**
   * The container's `securityContext`, laid over ours key by key. A null removes one of our keys; in Python, which drops it, use a patch.
   * @default - no capabilities, no privilege escalation and a read-only root
   */
  readonly containerSecurityContext?: Record<string, unknown>;
  /**
   * Entries to add to the container's `env`. A value in `flags` may refer to one as `$(NAME)`.
   * @default - none
   */
  readonly env?: Record<string, unknown>[];
  /**
   * The container's `envFrom`.
   * @default - none
   */
  readonly envFrom?: Record<string, unknown>[];
  /**
   * Entries to add to the pod's `volumes`.
   * @default - none
   */
  readonly volumes?: Record<string, unknown>[];
  /**
   * Entries to add to the container's `volumeMounts`.
   * @default - none
   */
  readonly volumeMounts?: Record<string, unknown>[];
  /**
   * Names of the Secrets that hold registry credentials.
   * @default - none
   */
  readonly imagePullSecrets?: string[];
  /**
   * `Always`, `IfNotPresent` or `Never`.
   * @default - Kubernetes chooses `IfNotPresent`
   */
  readonly imagePullPolicy?: string;
}
