import { Construct } from 'constructs';
import { ClusterAutoscalerProps } from '../addons/cluster-autoscaler/props';
import { ClusterAutoscalerOutputs, planClusterAutoscaler } from '../addons/cluster-autoscaler/render';
import { CloudPermissions } from '../core/credentials/cloud-permissions';
import { RbacRule } from '../core/props/pod-options';
import { emit } from './emit';

/** A cluster autoscaler whose image, flags and RBAC belong to one release. */
export class ClusterAutoscaler extends Construct {
  private readonly outputs: () => ClusterAutoscalerOutputs;

  public constructor(scope: Construct, id: string, props: ClusterAutoscalerProps) {
    super(scope, id);
    this.outputs = emit(this, planClusterAutoscaler(props)).outputs;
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

  /** What it does in the clusters that it reaches by a kubeconfig, for a role that you bind there. */
  public get kubeconfigRules(): RbacRule[] {
    return this.outputs().kubeconfigRules;
  }
}
