import { CheckedProps } from '../../core/props/addon-props';
import { Choice } from '../../core/props/shape';
import { TargetCluster } from '../../core/target-cluster';
import { CloudControllerManagerProps } from '../cloud-controller-manager/props';
import { ClusterAutoscalerProps } from '../cluster-autoscaler/props';

/** When a ClusterResourceSet applies its payload. It cannot change once the set exists. */
export enum ResourceSetStrategy {
  /** Again whenever the payload changes, so that upgrades arrive. Needs Cluster API 1.4. */
  RECONCILE = 'Reconcile',
  /** Once for each cluster. */
  APPLY_ONCE = 'ApplyOnce',
}

/** Something for a ClusterResourceSet to deliver. It takes the construct's own props, and is judged by the same rules. */
export class ResourceSetPayload {
  /** What a `CloudControllerManager` would write. */
  public static cloudControllerManager(props: CloudControllerManagerProps): ResourceSetPayload {
    return new ResourceSetPayload({ family: 'ResourceSetPayload', kind: 'cloudControllerManager', options: props });
  }

  /** What a `ClusterAutoscaler` would write. */
  public static clusterAutoscaler(props: ClusterAutoscalerProps): ResourceSetPayload {
    return new ResourceSetPayload({ family: 'ResourceSetPayload', kind: 'clusterAutoscaler', options: props });
  }

  /** Any other objects for the cluster, each with its namespace. Secrets are refused, since the payload is a ConfigMap. */
  public static objects(cluster: TargetCluster, objects: Record<string, unknown>[]): ResourceSetPayload {
    return new ResourceSetPayload({ family: 'ResourceSetPayload', kind: 'objects', options: { cluster, objects } });
  }

  /** @internal */
  public readonly _choice:
    | Choice<'cloudControllerManager', CloudControllerManagerProps>
    | Choice<'clusterAutoscaler', ClusterAutoscalerProps>
    | Choice<'objects', { cluster: TargetCluster; objects: Record<string, unknown>[] }>;

  private constructor(made: ResourceSetPayload['_choice']) {
    this._choice = made;
  }
}

/** Props of a ClusterResourceSet. */
export interface ClusterResourceSetProps extends CheckedProps {
  /** The name of the set and of its ConfigMap. */
  readonly name: string;
  /** The namespace of the Cluster objects. */
  readonly namespace: string;
  /** Labels that a Cluster must have. They cannot be empty, and cannot change once the set exists. */
  readonly clusterSelector: Record<string, string>;
  /** What to deliver, in order. All of it must be for one `TargetCluster`. */
  readonly payload: ResourceSetPayload[];
  /**
   * Secrets to deliver first, such as cloud credentials. Each must exist, with the type `addons.cluster.x-k8s.io/resource-set`.
   * @default - none
   */
  readonly secretNames?: string[];
  /**
   * When the payload is applied.
   * @default ResourceSetStrategy.RECONCILE
   */
  readonly strategy?: ResourceSetStrategy;
  /**
   * `v1beta2`, or `v1beta1` for Cluster API before 1.11.
   * @default "v1beta2"
   */
  readonly apiVersion?: string;
  /**
   * Labels for both objects.
   * @default - none
   */
  readonly labels?: Record<string, string>;
  /**
   * Annotations for both objects.
   * @default - none
   */
  readonly annotations?: Record<string, string>;
}
