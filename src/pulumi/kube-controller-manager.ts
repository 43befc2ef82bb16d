import * as pulumi from '@pulumi/pulumi';
import { extraArgsMap, kubeadmControlPlaneFragment } from '../addons/kube-controller-manager/forms';
import { ExtraArg, KubeControllerManagerProps } from '../addons/kube-controller-manager/props';
import { KubeControllerManagerOutputs, planKubeControllerManager } from '../addons/kube-controller-manager/render';
import { throwErrors } from '../core/report';
import { Lifted } from './lifted';
import { StagedPlan } from './staged-plan';

export type KubeControllerManagerArgs = Lifted<KubeControllerManagerProps>;

/** kube-controller-manager's flags for one version, in the forms that installers take. It creates no resource. */
export class KubeControllerManager extends pulumi.ComponentResource {
  /** A container's arguments, each `--name=value`, sorted by name. */
  public readonly args: pulumi.Output<string[]>;
  /** `extraArgs` for kubeadm v1beta4. */
  public readonly extraArgsList: pulumi.Output<ExtraArg[]>;
  /** For each flag or gate that meets a rule of the Kubernetes STIG, that rule's id. */
  public readonly stigIds: Record<string, string>;
  private readonly staged: StagedPlan<KubeControllerManagerProps, KubeControllerManagerOutputs>;

  public constructor(private readonly componentName: string, args: KubeControllerManagerArgs, opts?: pulumi.ComponentResourceOptions) {
    super('cluster-constructs:index:KubeControllerManager', componentName, {}, opts);
    this.staged = new StagedPlan(this, componentName, args, planKubeControllerManager);
    this.args = this.staged.whole('args');
    this.extraArgsList = this.staged.whole('extraArgs');
    this.stigIds = this.staged.rendered.outputs.stigIds;
    this.registerOutputs({ args: this.args });
  }

  /** `extraArgs` for kubeadm v1beta2 and v1beta3. */
  public get extraArgsMap(): pulumi.Output<Record<string, string>> {
    return this.extraArgsList.apply((list) => extraArgsMap(list, this.componentName));
  }

  /** The value for `spec.kubeControllerManager` of a kops Cluster. A flag that kops has no field for is an error. */
  public get kopsFragment(): pulumi.Output<Record<string, unknown>> {
    throwErrors(this.staged.rendered.outputs.kopsFindings, this.componentName);
    return this.staged.whole('kopsFragment');
  }

  /** A Pod for the kubelet's manifest folder. Unless a kubeconfig is named, it uses the files of a kubeadm node. */
  public get staticPod(): pulumi.Output<Record<string, unknown>> {
    throwErrors(this.staged.rendered.outputs.staticPodFindings, this.componentName);
    return this.staged.whole('staticPod');
  }

  /** An object to merge into a KubeadmControlPlane of Cluster API `v1beta1` or `v1beta2`. */
  public kubeadmControlPlaneFragment(apiVersion: string): pulumi.Output<Record<string, unknown>> {
    return this.extraArgsList.apply((list) => kubeadmControlPlaneFragment(list, apiVersion, this.componentName));
  }
}
