import { Construct } from 'constructs';
import { extraArgsMap, kubeadmControlPlaneFragment } from '../addons/kube-controller-manager/forms';
import { ExtraArg, KubeControllerManagerProps } from '../addons/kube-controller-manager/props';
import { KubeControllerManagerOutputs, planKubeControllerManager } from '../addons/kube-controller-manager/render';
import { throwErrors } from '../core/report';
import { emit } from './emit';

/** kube-controller-manager's flags for one version, in the forms that installers take. It writes no object, and its faults stop synthesis. */
export class KubeControllerManager extends Construct {
  private readonly outputs: () => KubeControllerManagerOutputs;

  public constructor(scope: Construct, id: string, props: KubeControllerManagerProps) {
    super(scope, id);
    this.outputs = emit(this, planKubeControllerManager(props)).outputs;
  }

  /** A container's arguments, each `--name=value`, sorted by name. */
  public get args(): string[] {
    return this.outputs().args;
  }

  /** `extraArgs` for kubeadm v1beta4. */
  public get extraArgsList(): ExtraArg[] {
    return this.outputs().extraArgs;
  }

  /** `extraArgs` for kubeadm v1beta2 and v1beta3. */
  public get extraArgsMap(): Record<string, string> {
    return extraArgsMap(this.outputs().extraArgs, this.node.path);
  }

  /** The value for `spec.kubeControllerManager` of a kops Cluster. A flag that kops has no field for is an error. */
  public get kopsFragment(): Record<string, unknown> {
    throwErrors(this.outputs().kopsFindings, this.node.path);
    return this.outputs().kopsFragment;
  }

  /** A Pod for the kubelet's manifest folder. Unless a kubeconfig is named, it uses the files of a kubeadm node. */
  public get staticPod(): Record<string, unknown> {
    throwErrors(this.outputs().staticPodFindings, this.node.path);
    return this.outputs().staticPod;
  }

  /** For each flag or gate that meets a rule of the Kubernetes STIG, that rule's id. */
  public get stigIds(): Record<string, string> {
    return this.outputs().stigIds;
  }

  /**
   * An object to merge into a KubeadmControlPlane.
   *
   * @param apiVersion Cluster API's: `v1beta1` or `v1beta2`.
   */
  public kubeadmControlPlaneFragment(apiVersion: string): Record<string, unknown> {
    return kubeadmControlPlaneFragment(this.outputs().extraArgs, apiVersion, this.node.path);
  }
}
