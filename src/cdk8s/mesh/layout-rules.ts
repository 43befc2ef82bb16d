import { ApiObject, App, Chart, YamlOutputType } from 'cdk8s';
import { IConstruct } from 'constructs';
import { append } from '../../core/kube/bundle';
import { textAt } from '../../core/kube/object';
import { Report, RuleFinding } from '../../core/report';
import { oncePerSynthesis } from '../synthesis';
import { MeshApplier, SYNC_WAVE, waveOf } from './applier';
import { FluxPhases } from './flux';

export interface Layout {
  readonly applier: MeshApplier;
  readonly manual: boolean;
  readonly gated: boolean;
  /** Unset when the membership is managed elsewhere. */
  readonly fleetChart?: Chart;
  readonly gateChart: Chart;
  readonly revisionChart?: Chart;
  /** What a dependency on the mesh comes down to. */
  readonly readySignal: IConstruct;
}

type Refuse = (message: string, fix: string) => void;

const dependentsOfApp = new WeakMap<IConstruct, () => Map<IConstruct, IConstruct[]>>();

/** Refuses a layout that cannot work on its first apply. */
export function layoutFindings(layout: Layout): RuleFinding[] {
  const report = new Report();
  const refuse: Refuse = (message, fix) => report.error('mesh-order', { message, fix });
  const { applier: { _choice: applier }, manual, gated, gateChart, revisionChart, fleetChart } = layout;
  const dependents = dependentsOf(layout.readySignal);

  if (!manual && revisionChart) {
    report.error('mesh-conflict', { message: 'revisionChart is set, but in automatic mode Google writes the revision', fix: 'remove it, or register with MeshManagement.manual()' });
  }
  if (manual && applier.kind !== 'argoCd' && (!revisionChart || revisionChart === gateChart || revisionChart === fleetChart)) {
    refuse(
      `the ControlPlaneRevision would be applied together with what leads to its definition, and ${applier.kind} does not wait between objects`,
      'give revisionChart a chart of its own',
    );
  }
  if (!gated && applier.kind !== 'kubectl' && (manual || dependents.length > 0)) {
    refuse(`with the gate off, nothing makes ${applier.kind === 'flux' ? 'Flux' : 'Argo CD'} wait for Google`, 'leave the gate on');
  }
  checkOutputType(layout, manual || dependents.length > 0, refuse);
  for (const dependent of dependents) checkDependent(layout, dependent, refuse);
  return report.findings;
}

function checkOutputType({ applier: { _choice: applier }, gateChart, revisionChart, fleetChart, gated }: Layout, phased: boolean, refuse: Refuse): void {
  const { yamlOutputType } = App.of(gateChart);
  if (applier.kind === 'flux') {
    if (yamlOutputType !== YamlOutputType.FOLDER_PER_CHART_FILE_PER_RESOURCE) {
      refuse('a Flux Kustomization takes a folder, and the app does not write one for each chart', 'give the App yamlOutputType: YamlOutputType.FOLDER_PER_CHART_FILE_PER_RESOURCE');
    }
    if ([gateChart, revisionChart, fleetChart].includes(applier.options.chart)) refuse('a Kustomization would be in the chart that it applies', 'give Flux a chart of its own');
  } else if (applier.kind === 'kubectl' && yamlOutputType !== YamlOutputType.FILE_PER_CHART) {
    const oneFile = yamlOutputType === YamlOutputType.FILE_PER_APP;
    if (oneFile ? phased : phased || gated) {
      refuse(oneFile ? 'the app writes one file, so kubectl cannot wait between the phases' : 'the app writes a file for each object, so kubectl loses their order', 'use YamlOutputType.FILE_PER_CHART');
    }
  }
}

function checkDependent({ applier: { _choice: applier }, gateChart, revisionChart, fleetChart }: Layout, dependent: IConstruct, refuse: Refuse): void {
  const { path } = dependent.node;
  if (applier.kind === 'argoCd') {
    const ready = waveOf('ready-gate', applier.options);
    const waveOfObject = (object: ApiObject) => Number(textAt(object.toJson(), 'metadata', 'annotations', SYNC_WAVE) ?? 0);
    const early = dependent.node.findAll().find((child) => ApiObject.isApiObject(child) && waveOfObject(child) <= ready);
    if (early) refuse(`${early.node.path} depends on the mesh, but its sync wave is not after the mesh's ${ready}`, `annotate it with ${SYNC_WAVE}: "${ready + 1}"`);
  } else if ([gateChart, revisionChart, fleetChart].includes(Chart.of(dependent))) {
    refuse(`${path} depends on the mesh, but ${applier.kind} would apply them together, and its pods would start without sidecars`, 'move it to a chart of its own');
  } else if (applier.kind === 'flux' && !FluxPhases.of(applier.options).has(Chart.of(dependent))) {
    refuse(`${path} depends on the mesh, but Flux does not see a cdk8s dependency`, 'pass its chart to holdUntilReady()');
  }
}

/** The constructs that the user made depend on `target`. */
function dependentsOf(target: IConstruct): IConstruct[] {
  const app = target.node.root;
  const index = dependentsOfApp.get(app) ?? oncePerSynthesis(app, () => {
    const dependents = new Map<IConstruct, IConstruct[]>();
    for (const construct of app.node.findAll()) for (const dependency of construct.node.dependencies) append(dependents, dependency, construct);
    return dependents;
  });
  dependentsOfApp.set(app, index);
  return index().get(target) ?? [];
}
