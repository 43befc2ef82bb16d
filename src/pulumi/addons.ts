import type * as kubernetes from '@pulumi/kubernetes';
import * as pulumi from '@pulumi/pulumi';
import { CloudControllerManagerProps } from '../addons/cloud-controller-manager/props';
import { planCloudControllerManager } from '../addons/cloud-controller-manager/render';
import { ClusterAutoscalerProps } from '../addons/cluster-autoscaler/props';
import { planClusterAutoscaler } from '../addons/cluster-autoscaler/render';
import { ClusterResourceSetProps } from '../addons/cluster-resource-set/props';
import { planClusterResourceSet } from '../addons/cluster-resource-set/render';
import { CloudPermissions } from '../core/credentials/cloud-permissions';
import { RbacRule } from '../core/props/pod-options';
import { throwErrors } from '../core/report';
import { createChildren } from './children';
import { Lifted } from './lifted';
import { StagedPlan } from './staged-plan';

export type CloudControllerManagerArgs = Lifted<CloudControllerManagerProps>;
export type ClusterAutoscalerArgs = Lifted<ClusterAutoscalerProps>;
export type ClusterResourceSetArgs = Lifted<ClusterResourceSetProps>;

/** A cloud controller manager that starts on a cluster where nothing else does yet. */
export class CloudControllerManager extends pulumi.ComponentResource {
  /** The image that was chosen. */
  public readonly image: pulumi.Output<string>;
  /** The account that the pods run as. */
  public readonly serviceAccountName: pulumi.Output<string>;
  /** What its cloud identity must be allowed to do. */
  public readonly cloudPermissions: CloudPermissions;
  /** Every child, by the end of its name. */
  public readonly resources: Readonly<Record<string, pulumi.CustomResource>>;
  public readonly serviceAccount?: kubernetes.core.v1.ServiceAccount;
  public readonly clusterRole?: kubernetes.rbac.v1.ClusterRole;
  public readonly configMap?: kubernetes.core.v1.ConfigMap;
  /** Unset when `pod.replicas` makes it a Deployment. */
  public readonly daemonSet?: kubernetes.apps.v1.DaemonSet;
  public readonly deployment?: kubernetes.apps.v1.Deployment;
  /** Azure only. */
  public readonly nodeManager?: kubernetes.apps.v1.DaemonSet;
  private readonly readKopsFragment: () => pulumi.Output<Record<string, unknown>>;

  public constructor(name: string, args: CloudControllerManagerArgs, opts?: pulumi.ComponentResourceOptions) {
    super('cluster-constructs:index:CloudControllerManager', name, {}, opts);
    const staged = new StagedPlan(this, name, args, planCloudControllerManager);
    const children = createChildren(this, name, staged, opts);
    this.resources = Object.fromEntries(children);
    this.serviceAccount = children.get('service-account') as this['serviceAccount'];
    this.clusterRole = children.get('cluster-role') as this['clusterRole'];
    this.configMap = children.get('config-map') as this['configMap'];
    this.daemonSet = children.get('daemon-set') as this['daemonSet'];
    this.deployment = children.get('deployment') as this['deployment'];
    this.nodeManager = children.get('node-manager-daemon-set') as this['nodeManager'];
    this.image = staged.output('image');
    this.serviceAccountName = staged.output('serviceAccountName');
    this.cloudPermissions = staged.rendered.outputs.cloudPermissions;
    this.readKopsFragment = () => {
      throwErrors(staged.rendered.outputs.kopsFindings, name);
      return staged.output('kopsFragment');
    };
    this.registerOutputs({ image: this.image });
  }

  /** The value for `spec.cloudControllerManager` of a kops Cluster: the pinned image, and the flags that were chosen here. */
  public get kopsFragment(): pulumi.Output<Record<string, unknown>> {
    return this.readKopsFragment();
  }
}

/** A cluster autoscaler whose image, flags and RBAC belong to one release. */
export class ClusterAutoscaler extends pulumi.ComponentResource {
  /** The image that was chosen. */
  public readonly image: pulumi.Output<string>;
  /** The account that the pods run as. */
  public readonly serviceAccountName: pulumi.Output<string>;
  /** What its cloud identity must be allowed to do. */
  public readonly cloudPermissions: CloudPermissions;
  /** What it does in the clusters that it reaches by a kubeconfig, for a role that you bind there. */
  public readonly kubeconfigRules: pulumi.Output<RbacRule[]>;
  /** Every child, by the end of its name. */
  public readonly resources: Readonly<Record<string, pulumi.CustomResource>>;
  public readonly deployment: kubernetes.apps.v1.Deployment;
  public readonly serviceAccount?: kubernetes.core.v1.ServiceAccount;
  public readonly clusterRole?: kubernetes.rbac.v1.ClusterRole;
  public readonly service?: kubernetes.core.v1.Service;

  public constructor(name: string, args: ClusterAutoscalerArgs, opts?: pulumi.ComponentResourceOptions) {
    super('cluster-constructs:index:ClusterAutoscaler', name, {}, opts);
    const staged = new StagedPlan(this, name, args, planClusterAutoscaler);
    const children = createChildren(this, name, staged, opts);
    this.resources = Object.fromEntries(children);
    this.deployment = children.get('deployment') as this['deployment'];
    this.serviceAccount = children.get('service-account') as this['serviceAccount'];
    this.clusterRole = children.get('cluster-role') as this['clusterRole'];
    this.service = children.get('service') as this['service'];
    this.image = staged.output('image');
    this.serviceAccountName = staged.output('serviceAccountName');
    this.cloudPermissions = staged.rendered.outputs.cloudPermissions;
    this.kubeconfigRules = staged.output('kubeconfigRules');
    this.registerOutputs({ image: this.image });
  }
}

/** Has Cluster API deliver add-ons to workload clusters, so that a new one gets them with no manual step. */
export class ClusterResourceSet extends pulumi.ComponentResource {
  /** What the cloud identities of the whole payload must be allowed to do. */
  public readonly cloudPermissions: CloudPermissions;
  public readonly configMap: kubernetes.core.v1.ConfigMap;
  public readonly resourceSet: kubernetes.apiextensions.CustomResource;

  public constructor(name: string, args: ClusterResourceSetArgs, opts?: pulumi.ComponentResourceOptions) {
    super('cluster-constructs:index:ClusterResourceSet', name, {}, opts);
    const staged = new StagedPlan(this, name, args, planClusterResourceSet);
    const children = createChildren(this, name, staged, opts);
    this.configMap = children.get('config-map') as this['configMap'];
    this.resourceSet = children.get('resource-set') as this['resourceSet'];
    this.cloudPermissions = staged.rendered.outputs.cloudPermissions;
    this.registerOutputs({});
  }
}
