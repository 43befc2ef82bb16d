import type { Input } from '@pulumi/pulumi';
import { CloudProvider as PlainCloudProvider } from '../addons/cloud-controller-manager/cloud-provider';
import { PodNetwork as PlainPodNetwork } from '../addons/cloud-controller-manager/pod-network';
import { AutoscalerProvider as PlainAutoscalerProvider } from '../addons/cluster-autoscaler/autoscaler-provider';
import { AwsNodeGroup as PlainAwsNodeGroup } from '../addons/cluster-autoscaler/clouds/aws';
import { AzureNodeGroup as PlainAzureNodeGroup } from '../addons/cluster-autoscaler/clouds/azure';
import { ClusterApiPlacement as PlainClusterApiPlacement } from '../addons/cluster-autoscaler/clouds/cluster-api';
import { GceNodeGroup as PlainGceNodeGroup } from '../addons/cluster-autoscaler/clouds/gce';
import { ResourceSetPayload as PlainResourceSetPayload } from '../addons/cluster-resource-set/props';
import { ControllerManagerProfile as PlainControllerManagerProfile } from '../addons/kube-controller-manager/profile';
import { AwsCredentials as PlainAwsCredentials } from '../core/credentials/aws-credentials';
import { AzureCredentials as PlainAzureCredentials } from '../core/credentials/azure-credentials';
import { TargetCluster as PlainTargetCluster, TargetClusterProps } from '../core/target-cluster';
import { Lifted, LiftedFactories } from './lifted';

/** A cluster that components serve. Components that share one of these objects are checked against each other. */
export interface TargetCluster extends Omit<PlainTargetCluster, 'name'> {
  /** The cluster's name, as it was given. */
  readonly name: Input<string>;
}
export const TargetCluster = PlainTargetCluster as unknown as new (args: Lifted<TargetClusterProps>) => TargetCluster;

export type CloudProvider = PlainCloudProvider;
export const CloudProvider = PlainCloudProvider as unknown as LiftedFactories<typeof PlainCloudProvider>;

export type PodNetwork = PlainPodNetwork;
export const PodNetwork = PlainPodNetwork as unknown as LiftedFactories<typeof PlainPodNetwork>;

export type AutoscalerProvider = PlainAutoscalerProvider;
export const AutoscalerProvider = PlainAutoscalerProvider as unknown as LiftedFactories<typeof PlainAutoscalerProvider>;

export type AwsNodeGroup = PlainAwsNodeGroup;
export const AwsNodeGroup = PlainAwsNodeGroup as unknown as LiftedFactories<typeof PlainAwsNodeGroup>;

export type AzureNodeGroup = PlainAzureNodeGroup;
export const AzureNodeGroup = PlainAzureNodeGroup as unknown as LiftedFactories<typeof PlainAzureNodeGroup>;

export type ClusterApiPlacement = PlainClusterApiPlacement;
export const ClusterApiPlacement = PlainClusterApiPlacement as unknown as LiftedFactories<typeof PlainClusterApiPlacement>;

export type GceNodeGroup = PlainGceNodeGroup;
export const GceNodeGroup = PlainGceNodeGroup as unknown as LiftedFactories<typeof PlainGceNodeGroup>;

export type ControllerManagerProfile = PlainControllerManagerProfile;
export const ControllerManagerProfile = PlainControllerManagerProfile as unknown as LiftedFactories<typeof PlainControllerManagerProfile>;

export type ResourceSetPayload = PlainResourceSetPayload;
export const ResourceSetPayload = PlainResourceSetPayload as unknown as LiftedFactories<typeof PlainResourceSetPayload>;

export type AwsCredentials = PlainAwsCredentials;
export const AwsCredentials = PlainAwsCredentials as unknown as LiftedFactories<typeof PlainAwsCredentials>;

export type AzureCredentials = PlainAzureCredentials;
export const AzureCredentials = PlainAzureCredentials as unknown as LiftedFactories<typeof PlainAzureCredentials>;
