import { Fields, integer, matching, required } from '../../core/props/shape';

/** How far a node group may shrink and grow. */
export interface NodeGroupSize {
  /** The fewest nodes; 0 is allowed. */
  readonly minSize: number;
  /** The most nodes. */
  readonly maxSize: number;
}

/** A node group by its name in its cloud. */
export interface NamedNodeGroupOptions extends NodeGroupSize {
  /** The group's name. */
  readonly name: string;
}

/** A kops InstanceGroup with the role Node. */
export interface KopsNodeGroupOptions extends NodeGroupSize {
  /** The InstanceGroup's own name, without the cluster's. */
  readonly name: string;
}

export const sizeFields: Fields<NodeGroupSize> = { minSize: required(integer(0)), maxSize: required(integer(0)) };

export const kopsFields: Fields<KopsNodeGroupOptions> = {
  ...sizeFields,
  name: required(matching(/^[a-z0-9][a-z0-9.-]*$/, 'an instance group name of lower-case letters, digits, hyphens and dots')),
};
