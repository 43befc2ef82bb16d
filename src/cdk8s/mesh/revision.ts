import { Chart } from 'cdk8s';
import { Construct, Dependable } from 'constructs';
import { MeshRevisionOptions } from '../../addons/mesh/props';
import { AFTER_DEFINITION, planRevision, RevisionOutputs } from '../../addons/mesh/revision';
import { isRecord, valueAt } from '../../core/kube/object';
import { noOptions } from '../../core/props/shape';
import { Report } from '../../core/report';
import { emit } from '../emit';
import { applierShape, chartShape, forApplier, MeshApplier } from './applier';
import { FluxPhases, sharedChartFindings } from './flux';
import { splitProps } from './host-props';
import { Layout, layoutFindings } from './layout-rules';
import { MeshMembership } from './membership';

/** Props of a cluster's mesh. */
export interface MeshControlPlaneRevisionProps extends MeshRevisionOptions {
  /** The cluster's membership, which also decides the mode and the channel. */
  readonly membership: MeshMembership;
  /**
   * In manual mode, the chart for the revision, which is applied after the wait for its definition.
   * @default - none; kubectl and Flux need one in manual mode
   */
  readonly revisionChart?: Chart;
  /**
   * The tool that applies the output in the mesh's cluster.
   * @default - the fleet's
   */
  readonly applier?: MeshApplier;
}

/** A cluster's managed mesh: waits until Google has provisioned it, and in manual mode writes the revision. */
export class MeshControlPlaneRevision extends Construct {
  private readonly outputs: () => RevisionOutputs;
  private readonly layout: Layout;

  public constructor(scope: Construct, id: string, props: MeshControlPlaneRevisionProps) {
    super(scope, id);
    const report = new Report();
    const { own, shared } = splitProps(props, { membership: noOptions, revisionChart: chartShape, applier: applierShape }, report);
    const membership = isRecord(own.membership) && '_attributes' in own.membership ? own.membership : undefined;
    const origin = membership?._origin;
    // A faulty registration has findings of its own.
    const plan = origin?.sound === false ? { findings: [], waivers: [] } : planRevision({ options: shared, membership: membership?._attributes });
    const planned = plan.rendered?.objects ?? [];

    const applier = own.applier ?? origin?.applier ?? MeshApplier.kubectl();
    const manual = planned.some((entry) => entry.id === 'revision');
    const gateChart = Chart.of(this);
    const later = manual && own.revisionChart ? new Construct(own.revisionChart, `${id}-${this.node.addr.slice(2, 10)}`) : this;
    const { children, outputs } = emit(this, plan, {
      place: (entry) => ({ scope: AFTER_DEFINITION.includes(entry.id) ? later : this, object: forApplier(entry, applier) }),
      findings: () => [...report.findings, ...sharedChartFindings(applier), ...(plan.rendered ? layoutFindings(this.layout) : [])],
    });
    this.outputs = outputs;

    // Depending on the mesh means depending on this, so that dependents can be told from the links that cdk8s adds itself.
    const readySignal = new Construct(later, 'ready');
    Dependable.implement(this, { dependencyRoots: [readySignal] });
    if (later !== this) readySignal.node.addDependency(new Construct(this, 'definition'));
    this.layout = { applier, manual, gated: children.has('ready-gate'), fleetChart: origin?.chart, gateChart, revisionChart: own.revisionChart, readySignal };
    if (later !== this) this.numberAfterFleet(Chart.of(later));

    if (applier._choice.kind !== 'flux') return;
    const phases = FluxPhases.of(applier._choice.options);
    phases.add(gateChart, { after: origin?.chart });
    phases.add(Chart.of(later), { after: gateChart });
    for (const entry of planned.filter(({ object }) => object.kind === 'Job')) {
      phases.add(AFTER_DEFINITION.includes(entry.id) ? Chart.of(later) : gateChart, { waitSeconds: Number(valueAt(entry.object, 'spec', 'activeDeadlineSeconds')) });
    }
  }

  /** The labels that give a namespace's pods their sidecars, for namespaces that you write yourself. */
  public get injectionLabels(): Record<string, string> {
    return this.outputs().injectionLabels;
  }

  /** For kubectl: a shell command to run after this construct's chart is applied, and in manual mode another for after `revisionChart`. */
  public get waitCommands(): string[] {
    return this.outputs().waitCommands;
  }

  /** Orders a chart of workloads after "the mesh is ready", in the applier's own way. */
  public holdUntilReady(workloads: Chart): void {
    const { applier: { _choice: applier }, readySignal } = this.layout;
    workloads.node.addDependency(this);
    this.numberAfterFleet(workloads);
    if (applier.kind === 'flux') FluxPhases.of(applier.options).add(workloads, { after: Chart.of(readySignal) });
  }

  /** Once `follower` depends on the mesh, cdk8s numbers the files, and could put the fleet's after the wait for it. */
  private numberAfterFleet(follower: Chart): void {
    const { applier, fleetChart, gateChart, revisionChart } = this.layout;
    if (applier._choice.kind !== 'kubectl' || fleetChart?.node.root !== this.node.root || [gateChart, revisionChart, follower].includes(fleetChart)) return;
    // A chart that was made first comes first anyway. A dependency on it would link each of its objects to each of ours, for every cluster.
    const position = (chart: Chart) => this.node.root.node.children.indexOf(chart.node.scopes[1]);
    if ([gateChart, revisionChart ?? gateChart, follower].some((chart) => position(chart) <= position(fleetChart))) gateChart.addDependency(fleetChart);
  }
}
