import { Construct } from 'constructs';
import { CloudControllerManagerProps } from '../addons/cloud-controller-manager/props';
import { CloudControllerManagerOutputs, planCloudControllerManager } from '../addons/cloud-controller-manager/render';
import { CloudPermissions } from '../core/credentials/cloud-permissions';
import { throwErrors } from '../core/report';
import { emit } from './emit';

/** A cloud controller manager that starts on a cluster where nothing else does yet. */
export class CloudControllerManager extends Construct {
  private readonly outputs: () => CloudControllerManagerOutputs;

  public constructor(scope: Construct, id: string, props: CloudControllerManagerProps) {
    super(scope, id);
    this.outputs = emit(this, planCloudControllerManager(props)).outputs;
  }

  /** The image that was chosen. */
  public get image(): string {
    return this.outputs().image;
  }

  /** The account that the pods run as. */
  public get serviceAccountName(): string {
    return this.outputs().serviceAccountName;
  }

  /** What its cloud identity must be allowed to do. */
  public get cloudPermissions(): CloudPermissions {
    return this.outputs().cloudPermissions;
  }

  /** The value for `spec.cloudControllerManager` of a kops Cluster: the pinned image, and the flags that were chosen here. */
  public get kopsFragment(): Record<string, unknown> {
    throwErrors(this.outputs().kopsFindings, this.node.path);
    return this.outputs().kopsFragment;
  }
}
