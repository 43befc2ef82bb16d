import * as pulumi from '@pulumi/pulumi';
import { claimFeature, FleetOutputs, NO_PROJECT_NUMBER, planFleet } from '../addons/mesh/fleet';
import { attributesOf, planMembership, Registration, registration } from '../addons/mesh/membership';
import { ExistingMembershipOptions, MeshFleetOptions, MeshMembershipAttributes, NewMembershipOptions } from '../addons/mesh/props';
import { isPlainObject } from '../core/props/shape';
import { createGoogleResources } from './google-resources';
import { Lifted } from './lifted';
import { currentProgram } from './program';
import { StagedPlan } from './staged-plan';

export type MeshFleetArgs = Lifted<MeshFleetOptions>;
export type NewMembershipArgs = Lifted<NewMembershipOptions>;
export type ExistingMembershipArgs = Lifted<ExistingMembershipOptions>;

/** Proof that a cluster is in a fleet that has the mesh on. A revision cannot be made without one. */
export class MeshMembership {
  /** For a cluster whose membership and mesh feature membership are both managed elsewhere. Nothing is created. */
  public static fromAttributes(attributes: Lifted<MeshMembershipAttributes>): MeshMembership {
    return new MeshMembership(attributes, {});
  }

  /** @internal */
  public static _registered(attributes: unknown, resources: MeshMembership['resources']): MeshMembership {
    return new MeshMembership(attributes, resources);
  }

  /** The `gcp.gkehub.Membership`, unless it was made elsewhere. */
  public readonly membership?: pulumi.CustomResource;
  /** The `gcp.gkehub.FeatureMembership`, unless it was made elsewhere. */
  public readonly featureMembership?: pulumi.CustomResource;

  private constructor(
    /** @internal */
    public readonly _attributes: unknown,
    /** Every resource of the registration, by the end of its name. */
    public readonly resources: Readonly<Record<string, pulumi.CustomResource>>,
  ) {
    this.membership = resources.membership;
    this.featureMembership = resources['feature-membership'];
  }
}

/** A GKE fleet with the managed mesh on. Destroying it leaves the API, the feature and the grants, which other clusters share. */
export class MeshFleet extends pulumi.ComponentResource {
  /** The `gcp.projects.Service`; unset with `existingFeature`. */
  public readonly api?: pulumi.CustomResource;
  /** The `gcp.gkehub.Feature`; unset with `existingFeature`. */
  public readonly feature?: pulumi.CustomResource;
  private readonly staged: StagedPlan<MeshFleetOptions, FleetOutputs>;

  public constructor(private readonly fleetName: string, private readonly args: MeshFleetArgs, private readonly opts?: pulumi.ComponentResourceOptions) {
    super('cluster-constructs:index:MeshFleet', fleetName, {}, opts);
    const claim = isPlainObject(args) ? claimFeature(args as MeshFleetOptions, currentProgram().ownedFeatures) : [];
    this.staged = new StagedPlan(this, fleetName, args, (options: MeshFleetOptions) => {
      const plan = planFleet(options);
      return { ...plan, findings: [...plan.findings, ...claim] };
    });
    const children = createGoogleResources(this, fleetName, this.staged, opts, []);
    this.api = children.get('api');
    this.feature = children.get('feature');
    this.registerOutputs({});
  }

  /** The value for each cluster's `mesh_id` label, which the console's mesh pages need. */
  public get meshIdLabel(): pulumi.Output<string> {
    if (this.staged.rendered.outputs.meshIdLabel === undefined) throw new pulumi.RunError(`[${this.fleetName}] ${NO_PROJECT_NUMBER}`);
    return this.staged.output('meshIdLabel') as pulumi.Output<string>;
  }

  /** Makes a GKE cluster a member, and turns the mesh on for it. */
  public register(id: string, args: NewMembershipArgs, opts?: pulumi.ComponentResourceOptions): MeshMembership {
    return this.add(registration(this.args as MeshFleetOptions, id, args as NewMembershipOptions, false), opts);
  }

  /** Turns the mesh on for a cluster that is a member already. */
  public registerExisting(id: string, args: ExistingMembershipArgs, opts?: pulumi.ComponentResourceOptions): MeshMembership {
    return this.add(registration(this.args as MeshFleetOptions, id, args as ExistingMembershipOptions, true), opts);
  }

  private add(call: Registration, opts: pulumi.ComponentResourceOptions | undefined): MeshMembership {
    const name = `${this.fleetName}-${call.id}`;
    const inherited = pulumi.mergeOptions({ parent: this, dependsOn: this.opts?.dependsOn }, opts);
    const component = new Member(name, call, inherited, [this.api, this.feature].filter((resource) => resource !== undefined));
    return MeshMembership._registered(attributesOf(call), component.resources);
  }
}

class Member extends pulumi.ComponentResource {
  public readonly resources: Record<string, pulumi.CustomResource>;

  public constructor(name: string, call: Registration, opts: pulumi.ComponentResourceOptions, after: readonly pulumi.Resource[]) {
    super('cluster-constructs:index:MeshMembership', name, {}, opts);
    this.resources = Object.fromEntries(createGoogleResources(this, name, new StagedPlan(this, name, call, planMembership), opts, after));
    this.registerOutputs({});
  }
}
