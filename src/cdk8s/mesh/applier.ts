import { Chart } from 'cdk8s';
import { annotated, KubeObject } from '../../core/kube/object';
import { PlannedObject } from '../../core/plan';
import { dnsLabel, objectName } from '../../core/props/names';
import { Choice, choice, integer, noOptions, oneOf, required, satisfying, struct, text } from '../../core/props/shape';

/** Settings for Argo CD. */
export interface ArgoCdOptions {
  /**
   * The first of the ten sync waves that the mesh uses. Raise it if the same Application creates the cluster.
   * @default - -10, so that objects with no wave come after the mesh
   */
  readonly firstSyncWave?: number;
}

/** Settings for Flux. The app must write a folder for each chart. */
export interface FluxOptions {
  /** A chart of its own, which gets one Kustomization for each phase. */
  readonly chart: Chart;
  /** Where the app's output folder is within the source, such as `./dist`. */
  readonly path: string;
  /**
   * The source's name.
   * @default "flux-system"
   */
  readonly sourceName?: string;
  /**
   * `GitRepository`, `OCIRepository` or `Bucket`.
   * @default "GitRepository"
   */
  readonly sourceKind?: string;
  /**
   * The namespace of the Kustomizations and of the source.
   * @default "flux-system"
   */
  readonly namespace?: string;
}

/** The tool that applies the output. Each waits in its own way, so each needs its own layout. */
export class MeshApplier {
  /** Files are applied in order, with `waitCommands` between them. */
  public static kubectl(): MeshApplier {
    return new MeshApplier({ family: 'MeshApplier', kind: 'kubectl', options: undefined });
  }

  /** Objects get sync waves, which hold within one Application. */
  public static argoCd(options: ArgoCdOptions = {}): MeshApplier {
    return new MeshApplier({ family: 'MeshApplier', kind: 'argoCd', options });
  }

  /** Each chart gets a Kustomization that waits for the one before it. */
  public static flux(options: FluxOptions): MeshApplier {
    return new MeshApplier({ family: 'MeshApplier', kind: 'flux', options });
  }

  /** @internal */
  public readonly _choice: Choice<'kubectl', undefined> | Choice<'argoCd', ArgoCdOptions> | Choice<'flux', FluxOptions>;

  private constructor(made: MeshApplier['_choice']) {
    this._choice = made;
  }
}

export const chartShape = satisfying('a Chart', (value) => Chart.isChart(value));

export const applierShape = choice('MeshApplier', {
  kubectl: noOptions,
  argoCd: struct<ArgoCdOptions>({ firstSyncWave: integer(-1000, 1000) }),
  flux: struct<FluxOptions>({
    chart: required(chartShape),
    path: required(text),
    sourceName: objectName,
    sourceKind: oneOf(['GitRepository', 'OCIRepository', 'Bucket']),
    namespace: dnsLabel,
  }),
});

export const SYNC_WAVE = 'argocd.argoproj.io/sync-wave';
const SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';

/** The start of the object ids in each wave. */
const WAVES = [
  ['api', 'cluster-api'], ['hub-agent'], ['hub-on-'], ['membership', 'feature'], ['mesh-on-'], ['feature-membership', 'gate-', 'inject-'],
  ['definition-gate'], ['mesh-namespace', 'mesh-options'], ['revision'], ['ready-gate'],
];

export function waveOf(id: string, { firstSyncWave = -WAVES.length }: ArgoCdOptions): number {
  return firstSyncWave + WAVES.map((starts) => starts.some((start) => id.startsWith(start))).lastIndexOf(true);
}

/** The object with what its applier needs to order it, and to leave a shared one alone. */
export function forApplier({ id, object, shared }: PlannedObject, { _choice: applier }: MeshApplier): KubeObject {
  if (applier.kind === 'kubectl') return object;
  if (applier.kind === 'flux') return annotated(object, shared ? { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' } : {});
  const syncOptions = id === 'revision' ? 'SkipDryRunOnMissingResource=true' : shared && 'Prune=false,Delete=false';
  return annotated(object, { [SYNC_WAVE]: String(waveOf(id, applier.options)), ...(syncOptions ? { [SYNC_OPTIONS]: syncOptions } : {}) });
}
