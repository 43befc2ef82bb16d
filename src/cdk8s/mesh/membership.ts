import { Chart } from 'cdk8s';
import { MeshMembershipAttributes } from '../../addons/mesh/props';
import { MeshApplier } from './applier';

/** Where a membership's objects went. */
export interface MembershipOrigin {
  readonly chart: Chart;
  readonly applier: MeshApplier;
  /** False when the registration's own props were refused. */
  readonly sound: boolean;
}

/** Proof that a cluster is in a fleet that has the mesh on. A revision cannot be made without one. */
export class MeshMembership {
  /** For a cluster whose membership and mesh feature membership are both managed elsewhere. Nothing is written. */
  public static fromAttributes(attributes: MeshMembershipAttributes): MeshMembership {
    return new MeshMembership(attributes, undefined);
  }

  /** @internal */
  public static _registered(attributes: MeshMembershipAttributes, origin: MembershipOrigin): MeshMembership {
    return new MeshMembership(attributes, origin);
  }

  /** @internal */
  public readonly _attributes: MeshMembershipAttributes;
  /** @internal */
  public readonly _origin?: MembershipOrigin;

  private constructor(attributes: MeshMembershipAttributes, origin: MembershipOrigin | undefined) {
    this._attributes = attributes;
    this._origin = origin;
  }
}
