import { Construct } from 'constructs';
import { ClusterResourceSetProps } from '../addons/cluster-resource-set/props';
import { ClusterResourceSetOutputs, planClusterResourceSet } from '../addons/cluster-resource-set/render';
import { CloudPermissions } from '../core/credentials/cloud-permissions';
import { emit, RESOURCE_SET } from './emit';

/** Has Cluster API deliver add-ons to workload clusters, so that a new one gets them with no manual step. */
export class ClusterResourceSet extends Construct {
  private readonly outputs: () => ClusterResourceSetOutputs;

  public constructor(scope: Construct, id: string, props: ClusterResourceSetProps) {
    super(scope, id);
    Object.defineProperty(this, RESOURCE_SET, { value: true });
    this.outputs = emit(this, planClusterResourceSet(props)).outputs;
  }

  /** What the cloud identities of the whole payload must be allowed to do. */
  public get cloudPermissions(): CloudPermissions {
    return this.outputs().cloudPermissions;
  }
}
