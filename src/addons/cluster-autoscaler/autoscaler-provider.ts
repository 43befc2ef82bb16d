import { Choice, choice } from '../../core/props/shape';
import { CloudDefinition } from './cloud';
import { aws, AwsAutoscalerOptions } from './clouds/aws';
import { azure, AzureAutoscalerOptions } from './clouds/azure';
import { clusterapi, ClusterApiAutoscalerOptions } from './clouds/cluster-api';
import { gce, GceAutoscalerOptions } from './clouds/gce';

/** The cloud that an autoscaler talks to, and the node groups that it scales. */
export class AutoscalerProvider {
  /** Managed instance groups on Google Compute Engine. */
  public static gce(options: GceAutoscalerOptions): AutoscalerProvider {
    return new AutoscalerProvider({ family: 'AutoscalerProvider', kind: 'gce', options });
  }

  /** Auto Scaling groups on AWS. */
  public static aws(options: AwsAutoscalerOptions): AutoscalerProvider {
    return new AutoscalerProvider({ family: 'AutoscalerProvider', kind: 'aws', options });
  }

  /** Scale sets on Azure. */
  public static azure(options: AzureAutoscalerOptions): AutoscalerProvider {
    return new AutoscalerProvider({ family: 'AutoscalerProvider', kind: 'azure', options });
  }

  /** Cluster API's machine groups, on any infrastructure. */
  public static clusterApi(options: ClusterApiAutoscalerOptions = {}): AutoscalerProvider {
    return new AutoscalerProvider({ family: 'AutoscalerProvider', kind: 'clusterApi', options });
  }

  /** @internal */
  public readonly _choice: Choice;

  private constructor(made: Choice) {
    this._choice = made;
  }
}

const FACTORIES: Readonly<Record<string, CloudDefinition<unknown>>> = { gce, aws, azure, clusterApi: clusterapi };

/** By the name that `--cloud-provider` takes. */
export const CLOUDS = new Map(Object.entries(FACTORIES).map(([factory, cloud]) => [factory.toLowerCase(), cloud]));

export const autoscalerProvider = choice('AutoscalerProvider', Object.fromEntries(Object.entries(FACTORIES).map(([factory, { shape }]) => [factory, shape])));
