import { KubeObject, nameOf, withoutUnset } from './kube/object';
import { lazy } from './lazy';
import { CheckedProps, ObjectPatch, Waiver } from './props/addon-props';
import { Shape } from './props/shape';
import { Report, RuleFinding } from './report';
import { TargetCluster } from './target-cluster';
import { causeOf, listOf } from './wording';

const jsonPatch = lazy(() => require('fast-json-patch') as typeof import('fast-json-patch'));

export interface PlannedObject {
  /** The construct id in cdk8s and the end of the child's name in Pulumi, so it never changes. */
  readonly id: string;
  readonly object: KubeObject;
  /** Judged but not written, since an installer runs the component. */
  readonly judgedOnly?: boolean;
  /** Others rely on it or write to it too, so no host may delete it. */
  readonly shared?: boolean;
}

export interface Rendered<Outputs> {
  /** Unset for what serves many clusters, such as a fleet. */
  readonly cluster?: TargetCluster;
  /** Set for what a cluster can have only one of. */
  readonly role?: string;
  readonly objects: readonly PlannedObject[];
  readonly outputs: Outputs;
}

/** Everything that a host needs of a construct. */
export interface Plan<Outputs = unknown> {
  /** Unset when the props leave nothing to render. */
  readonly rendered?: Rendered<Outputs>;
  /** About the props; the rules on the objects run later, after the host's own patches. */
  readonly findings: readonly RuleFinding[];
  readonly waivers: readonly Waiver[];
}

/** Checks the props, renders them and applies the user's patches. */
export function makePlan<Props extends CheckedProps, Outputs>(
  shape: Shape,
  props: Props,
  render: (props: Props, report: Report) => Rendered<Outputs> | undefined,
): Plan<Outputs> {
  const report = new Report();
  shape(props, '', report);
  const rendered = report.findings.every(({ skippable }) => skippable) ? render(props, report) : undefined;
  if (!rendered) return { findings: report.findings, waivers: [] };

  let objects = rendered.objects.map((planned) => ({ ...planned, object: withoutUnset(planned.object) }));
  props.patches?.forEach((patch, index) => {
    objects = applyPatch(objects, patch, `patches[${index}]`, report);
  });
  return { rendered: { ...rendered, objects }, findings: report.findings, waivers: props.waivers ?? [] };
}

function applyPatch(objects: PlannedObject[], patch: ObjectPatch, path: string, report: Report): PlannedObject[] {
  const matches = ({ object }: PlannedObject) => object.kind === patch.kind && (patch.name === undefined || nameOf(object) === patch.name);
  if (!objects.some(matches)) {
    report.error('patch-failed', {
      message: `${path} is for ${[patch.kind, patch.name].filter(Boolean).join(' ')}, which this construct does not write`,
      fix: `name one of ${listOf(objects.map(({ object }) => `${object.kind} ${nameOf(object)}`), 'or')}`,
    });
  }
  return objects.map((planned) => {
    if (!matches(planned)) return planned;
    try {
      const operations = jsonPatch().deepClone(patch.operations) as import('fast-json-patch').Operation[];
      return { ...planned, object: withoutUnset(jsonPatch().applyPatch(planned.object, operations, true, false).newDocument) };
    } catch (error) {
      const failed = patch.operations[(error as { index?: number }).index ?? 0];
      report.error('patch-failed', {
        message: `${path} cannot ${failed.op} ${failed.path} in ${patch.kind} ${nameOf(planned.object)}: ${causeOf(error)}`,
        fix: 'compare the path with the object that is written without the patch',
      });
      return planned;
    }
  });
}
