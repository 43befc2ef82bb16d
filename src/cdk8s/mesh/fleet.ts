import { Chart } from 'cdk8s';
import { Construct, IConstruct } from 'constructs';
import { claimFeature, FleetOutputs, NO_PROJECT_NUMBER, planFleet } from '../../addons/mesh/fleet';
import { attributesOf, planMembership, registration } from '../../addons/mesh/membership';
import { ExistingMembershipOptions, MeshFleetOptions, NewMembershipOptions } from '../../addons/mesh/props';
import { recordAt } from '../../core/kube/object';
import { PlannedObject } from '../../core/plan';
import { dnsLabel } from '../../core/props/names';
import { Report } from '../../core/report';
import { emit } from '../emit';
import { applierShape, forApplier, MeshApplier } from './applier';
import { FluxPhases, sharedChartFindings } from './flux';
import { splitProps } from './host-props';
import { MeshMembership } from './membership';

/** Props of a fleet. */
export interface MeshFleetProps extends MeshFleetOptions {
  /**
   * The namespace that Config Connector watches.
   * @default - the chart's
   */
  readonly namespace?: string;
  /**
   * The tool that applies the output.
   * @default MeshApplier.kubectl()
   */
  readonly applier?: MeshApplier;
}

const ownedFeatures = new WeakMap<IConstruct, Set<unknown>>();

/** A GKE fleet with the managed mesh on, as Config Connector objects. Deleting them leaves the API and the feature. */
export class MeshFleet extends Construct {
  private readonly options: MeshFleetOptions;
  private readonly applier: MeshApplier;
  private readonly namespace?: string;
  private readonly outputs: () => FleetOutputs;

  public constructor(scope: Construct, id: string, props: MeshFleetProps) {
    super(scope, id);
    const report = new Report();
    const { own, shared } = splitProps(props, { namespace: dnsLabel, applier: applierShape }, report);
    this.options = shared;
    this.namespace = own.namespace;
    this.applier = own.applier ?? MeshApplier.kubectl();

    const plan = planFleet(shared);
    const owned = ownedFeatures.get(this.node.root) ?? new Set();
    ownedFeatures.set(this.node.root, owned);
    const findings = [...report.findings, ...(plan.rendered ? claimFeature(shared, owned) : [])];
    this.outputs = emit(this, plan, { place: (planned) => this.place(this, planned), findings: () => [...findings, ...sharedChartFindings(this.applier)] }).outputs;
    if (this.applier._choice.kind === 'flux') FluxPhases.of(this.applier._choice.options).add(Chart.of(this));
  }

  /** The value for each cluster's `mesh_id` label, which the console's mesh pages need. */
  public get meshIdLabel(): string {
    const label = this.outputs().meshIdLabel;
    if (label === undefined) throw new Error(`[${this.node.path}] ${NO_PROJECT_NUMBER}`);
    return label;
  }

  /** Makes a GKE cluster a member, and turns the mesh on for it. */
  public register(id: string, options: NewMembershipOptions): MeshMembership {
    return this.add(id, options, false);
  }

  /** Turns the mesh on for a cluster that is a member already. */
  public registerExisting(id: string, options: ExistingMembershipOptions): MeshMembership {
    return this.add(id, options, true);
  }

  private add(id: string, options: NewMembershipOptions | ExistingMembershipOptions, existing: boolean): MeshMembership {
    const call = registration(this.options, id, options, existing);
    const plan = planMembership(call);
    const scope = new Construct(this, `member-${id}`);
    emit(scope, plan, { place: (planned) => this.place(scope, planned) });
    const sound = plan.rendered !== undefined;
    return MeshMembership._registered(sound ? attributesOf(call) : { cluster: options?.cluster, fleetProject: '' }, { chart: Chart.of(this), applier: this.applier, sound });
  }

  private place(scope: Construct, planned: PlannedObject): { scope: Construct; object: PlannedObject['object'] } {
    const object = forApplier(planned, this.applier);
    return { scope, object: { ...object, metadata: { ...recordAt(object, 'metadata'), namespace: this.namespace } } };
  }
}
