import type { Input } from '@pulumi/pulumi';
import type { TargetCluster } from './values';

/** Props that another resource commonly produces. Whatever decides the shape of the output stays plain. */
type LiftedKey =
  | 'name' | 'namespace' | 'imageMirror' | 'host' | 'secretNames' | 'imagePullSecrets' | 'priorityClassName' | 'labels' | 'annotations' | 'podLabels' | 'podAnnotations'
  | 'project' | 'projectNumber' | 'networkProject' | 'network' | 'subnetwork' | 'nodeTags' | 'nodeInstancePrefix' | 'zone' | 'location' | 'url' | 'namePrefix' | 'names'
  | 'region' | 'clusterId' | 'vpcId' | 'subnetId' | 'routeTableId' | 'assumeRoleArn' | 'tags'
  | 'subscriptionId' | 'resourceGroup' | 'vnetName' | 'vnetResourceGroup' | 'subnetName' | 'securityGroupName' | 'routeTableName' | 'tenantId' | 'clientId'
  | 'floatingNetworkId' | 'loadBalancerSubnetId' | 'routerId' | 'server' | 'datacenters' | 'thumbprint' | 'credentialsSecretName'
  | 'podCidrs' | 'serviceCidrs' | 'clusterName' | 'dnsPrefix' | 'clusterSelector' | 'flags' | 'extraConfig'
  | 'clusterProject' | 'clusterLocation' | 'membershipId' | 'membershipLocation' | 'fleetProject' | 'injectNamespaces'
  | 'workloadPool' | 'nodePoolMetadataModes' | 'releaseChannel' | 'meshIdLabel';

type LiftText<T> = T extends string ? Input<string> : T extends object ? { [K in keyof T]: LiftText<T[K]> } : T;

/** `T`, with an `Input` wherever it takes a string under one of those keys. */
export type Lifted<T> = T extends { readonly _choice: unknown } ? T : T extends { readonly _version: unknown } ? TargetCluster : T extends object ? {
  [K in keyof T]: K extends 'workloadPool' ? Input<string | undefined> : K extends LiftedKey ? LiftText<T[K]> : Lifted<T[K]>;
} : T;

type LiftParameters<Parameters> = { [K in keyof Parameters]: string extends Parameters[K] ? Input<string> : Lifted<Parameters[K]> };

/** A class of static factories, retyped. They only store their options, so the same code serves. */
export type LiftedFactories<Class> = {
  readonly [K in Exclude<keyof Class, 'prototype'>]: Class[K] extends (...parameters: infer Parameters) => infer Made ? (...parameters: LiftParameters<Parameters>) => Made : never;
};
