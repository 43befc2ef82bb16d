import './required-packages';

export { Cloud } from '../addons/cloud-controller-manager/cloud-provider';
export { Expander } from '../addons/cluster-autoscaler/props';
export { ResourceSetStrategy } from '../addons/cluster-resource-set/props';
export { MeshChannel, MeshManagement } from '../addons/mesh/props';
export type { CloudPermissions } from '../core/credentials/cloud-permissions';
export type { SecretKeyRef } from '../core/credentials/secret-key';
export type { ObjectPatch, Waiver } from '../core/props/addon-props';
export type { RbacRule } from '../core/props/pod-options';
export * from './addons';
export * from './kube-controller-manager';
export * from './mesh-fleet';
export * from './mesh-revision';
export * from './values';
