import { SecretKeyRef, secretKey } from '../../../core/credentials/secret-key';
import { Flag } from '../../../core/flags/command-line';
import { joinParts, mountSecretKey } from '../../../core/kube/pod-parts';
import { dnsLabel, LABEL_KEY, LABEL_VALUE, labels, objectName } from '../../../core/props/names';
import { boolean, Choice, choice, required, struct } from '../../../core/props/shape';
import { CloudDefinition, discoveryPairs, straySpaceFault } from '../cloud';

/** Where the autoscaler runs, seen from the workload cluster that it scales and the management cluster that holds the Machines. */
export class ClusterApiPlacement {
  /** One cluster is both, and the autoscaler runs in it. */
  public static selfManaged(): ClusterApiPlacement {
    return new ClusterApiPlacement({ family: 'ClusterApiPlacement', kind: 'selfManaged', options: {} });
  }

  /**
   * It runs in the management cluster.
   *
   * @param workloadKubeconfig Cluster API keeps one in the Secret `CLUSTER-kubeconfig`, under the key `value`.
   */
  public static inManagementCluster(workloadKubeconfig: SecretKeyRef): ClusterApiPlacement {
    return new ClusterApiPlacement({ family: 'ClusterApiPlacement', kind: 'inManagementCluster', options: { workloadKubeconfig } });
  }

  /** It runs in the workload cluster. */
  public static inWorkloadCluster(managementKubeconfig: SecretKeyRef): ClusterApiPlacement {
    return new ClusterApiPlacement({ family: 'ClusterApiPlacement', kind: 'inWorkloadCluster', options: { managementKubeconfig } });
  }

  /**
   * It runs in neither.
   *
   * @param workloadKubeconfig For the workload cluster.
   * @param managementKubeconfig Leave it out when the workload cluster manages itself.
   */
  public static elsewhere(workloadKubeconfig: SecretKeyRef, managementKubeconfig?: SecretKeyRef): ClusterApiPlacement {
    return new ClusterApiPlacement({ family: 'ClusterApiPlacement', kind: 'elsewhere', options: { workloadKubeconfig, managementKubeconfig } });
  }

  /** @internal */
  public readonly _choice: Choice<string, { workloadKubeconfig?: SecretKeyRef; managementKubeconfig?: SecretKeyRef }>;

  private constructor(made: ClusterApiPlacement['_choice']) {
    this._choice = made;
  }
}

/** The autoscaler on Cluster API. It scales the MachineDeployments, MachineSets and MachinePools that have the min-size and max-size annotations. */
export interface ClusterApiAutoscalerOptions {
  /**
   * Where it runs.
   * @default ClusterApiPlacement.selfManaged()
   */
  readonly placement?: ClusterApiPlacement;
  /**
   * The namespace of the Cluster object. Its rights over Machines are then limited to it.
   * @default - every namespace
   */
  readonly namespace?: string;
  /**
   * The name of the Cluster object.
   * @default - the cluster's name
   */
  readonly clusterName?: string;
  /**
   * Do not filter by cluster, so that one payload serves many self-managed clusters.
   * @default false
   */
  readonly anyCluster?: boolean;
  /**
   * Labels that a group must have as well.
   * @default - none
   */
  readonly labels?: Record<string, string>;
}

export const clusterapi: CloudDefinition<ClusterApiAutoscalerOptions> = {
  shape: struct<ClusterApiAutoscalerOptions>({
    placement: choice('ClusterApiPlacement', {
      selfManaged: struct({}),
      inManagementCluster: struct({ workloadKubeconfig: required(secretKey) }),
      inWorkloadCluster: struct({ managementKubeconfig: required(secretKey) }),
      elsewhere: struct({ workloadKubeconfig: required(secretKey), managementKubeconfig: secretKey }),
    }),
    namespace: dnsLabel,
    clusterName: objectName,
    anyCluster: boolean,
    labels,
  }),

  setUp(options, { clusterName, report }) {
    const { kind, options: { workloadKubeconfig, managementKubeconfig } } = (options.placement ?? ClusterApiPlacement.selfManaged())._choice;
    if (options.anyCluster && options.clusterName !== undefined) {
      report.error('prop-conflict', { message: 'cloudProvider has both clusterName and anyCluster', fix: 'remove one of them' });
    }
    for (const key of ['namespace', 'clusterName'].filter((reserved) => options.labels?.[reserved] !== undefined)) {
      report.error('prop-invalid', { message: `cloudProvider.labels has the key ${key}, which discovery does not read as a label`, fix: `use the ${key} option` });
    }
    if (!options.anyCluster && options.clusterName === undefined) objectName(clusterName, 'cluster.name', report);
    const filters = Object.entries({ clusterName: options.anyCluster ? undefined : options.clusterName ?? clusterName, namespace: options.namespace, ...options.labels })
      .flatMap(([key, value]) => (value === undefined ? [] : `${key}=${value}`));
    const workload = workloadKubeconfig && mountSecretKey('workload-kubeconfig', 'kubeconfig', workloadKubeconfig);
    const management = managementKubeconfig && mountSecretKey('management-kubeconfig', 'kubeconfig', managementKubeconfig);
    return {
      discovery: filters.length > 0 ? [`clusterapi:${filters.join(',')}`] : [],
      flags: { 'kubeconfig': workload?.path, 'cloud-config': management?.path, 'clusterapi-cloud-config-authoritative': kind === 'inManagementCluster' || undefined },
      parts: joinParts(workload, management),
      remote: workload !== undefined,
    };
  },

  idPattern: (name) => `/${name}$`,

  groupFault: () => ({ why: 'is ignored on Cluster API', fix: 'put the min-size and max-size annotations on the MachineDeployment', harmless: true }),

  discoveryFault(spec) {
    const fix = 'write clusterapi:clusterName=NAME,namespace=NAMESPACE,LABEL=VALUE, leaving out what you do not need';
    const pairs = discoveryPairs(spec, 'clusterapi');
    if (!pairs) return { why: 'is not in the form that Cluster API takes', fix };
    const invalid = pairs.some(([key, value]) => key !== 'clusterName' && !(LABEL_KEY.test(key) && LABEL_VALUE.test(value)));
    return straySpaceFault(pairs.map(([key]) => key)) ?? (invalid ? { why: 'has a key or value that is not valid in a label', fix } : undefined);
  },

  cloudPermissions: () => ({ actions: [], roles: [] }),
};

/** The namespaces that discovery flags name, in order. */
export function discoveryNamespaces(flags: readonly Flag[]): string[] {
  return flags.flatMap(({ value }) => /[:,]namespace=([^,]+)/.exec(value)?.[1] ?? []);
}
