import { ApiObject, App, Chart, Lazy, Names } from 'cdk8s';
import { Report, RuleFinding } from '../../core/report';
import { oncePerSynthesis } from '../synthesis';
import { FluxOptions, MeshApplier } from './applier';

interface Phase {
  readonly after: Set<Chart>;
  waitSeconds: number;
}

const BASE_TIMEOUT_SECONDS = 600;
const ofChart = new WeakMap<Chart, FluxPhases>();

/** One Kustomization for each chart. Flux orders nothing within one. */
export class FluxPhases {
  public static of(options: FluxOptions): FluxPhases {
    const phases = ofChart.get(options.chart) ?? new FluxPhases(options);
    ofChart.set(options.chart, phases);
    return phases;
  }

  private readonly phases = new Map<Chart, Phase>();
  private readonly folders: () => Map<Chart, string>;

  private constructor(public readonly options: FluxOptions) {
    this.folders = oncePerSynthesis(options.chart, () => folderNames(App.of(options.chart)));
  }

  public has(chart: Chart): boolean {
    return this.phases.has(chart);
  }

  public add(chart: Chart, { after, waitSeconds = 0 }: { after?: Chart; waitSeconds?: number } = {}): void {
    const phase = this.phases.get(chart) ?? this.create(chart);
    if (after && after !== chart && this.has(after)) phase.after.add(after);
    phase.waitSeconds = Math.max(phase.waitSeconds, waitSeconds);
  }

  private create(chart: Chart): Phase {
    const { path, namespace = 'flux-system', sourceName = 'flux-system', sourceKind = 'GitRepository' } = this.options;
    const phase: Phase = { after: new Set(), waitSeconds: 0 };
    const later = (produce: () => unknown) => Lazy.any({ produce });
    this.phases.set(chart, phase);
    new ApiObject(this.options.chart, Names.toDnsLabel(chart), {
      apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
      kind: 'Kustomization',
      metadata: { name: Names.toDnsLabel(chart), namespace },
      spec: {
        sourceRef: { kind: sourceKind, name: sourceName },
        path: later(() => `${path.replace(/\/$/, '')}/${this.folders().get(chart)}`),
        dependsOn: later(() => (phase.after.size > 0 ? [...phase.after].map((earlier) => ({ name: Names.toDnsLabel(earlier) })) : undefined)),
        wait: true,
        timeout: later(() => `${BASE_TIMEOUT_SECONDS + phase.waitSeconds}s`),
        interval: '10m',
        prune: true,
      },
    });
    return phase;
  }
}

/** A chart's Kustomizations all follow the first applier that named it. */
export function sharedChartFindings({ _choice: applier }: MeshApplier): RuleFinding[] {
  const report = new Report();
  const settings = ({ path, namespace, sourceName, sourceKind }: FluxOptions) => JSON.stringify([path, namespace, sourceName, sourceKind]);
  if (applier.kind === 'flux' && settings(applier.options) !== settings(FluxPhases.of(applier.options).options)) {
    report.error('prop-conflict', { message: 'two Flux appliers share a chart but differ in path, namespace or source', fix: 'use one applier, or give each its own chart' });
  }
  return report.findings;
}

/** As cdk8s names them: numbered, once any chart depends on another. */
function folderNames({ charts }: App): Map<Chart, string> {
  const numbered = charts.some((chart) => chart.node.dependencies.some((other) => other !== chart && Chart.isChart(other)));
  return new Map(charts.map((chart, index) => [chart, `${numbered ? `${String(index).padStart(4, '0')}-` : ''}${Names.toDnsLabel(chart)}`]));
}
