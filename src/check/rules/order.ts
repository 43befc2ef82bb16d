import { REVISIONS } from '../../addons/mesh/names';
import { REVISION_COMPONENT } from '../../addons/mesh/revision';
import { meshFeatureMemberships, revisionsIn } from '../../addons/mesh/rules';
import { COMPONENT_ANNOTATION } from '../../core/kube/annotations';
import { Bundle } from '../../core/kube/bundle';
import { describeObject, groupOf, KubeObject, locate, textAt, valueAt } from '../../core/kube/object';
import { Report } from '../../core/report';

/** Tells which of two objects a first apply sends first. */
export class ApplyOrder {
  private readonly positions: Map<KubeObject, number>;

  public constructor(public readonly bundle: Bundle, private readonly fileOf: (object: KubeObject) => unknown) {
    this.positions = new Map(bundle.objects.map((object, index) => [object, index]));
  }

  public isBefore(left: KubeObject, right: KubeObject): boolean {
    return (waveOf(left) - waveOf(right) || (this.positions.get(left) ?? 0) - (this.positions.get(right) ?? 0)) < 0;
  }

  /** Across files, or with an annotation that orders it, a tool may well apply them otherwise. */
  public isCertain(early: KubeObject, late: KubeObject): boolean {
    const annotations = Object.keys(valueAt(early, 'metadata', 'annotations') ?? {});
    return this.fileOf(early) === this.fileOf(late) && !annotations.some((key) => /depends-on|helm\.sh\/hook|kapp\.k14s\.io\/change-rule/.test(key));
  }
}

function waveOf(object: KubeObject): number {
  return Number(valueAt(object, 'metadata', 'annotations', 'argocd.argoproj.io/sync-wave')) || 0;
}

/** Objects that were read from a cluster have been applied already. */
function isLive(object: KubeObject): boolean {
  return valueAt(object, 'metadata', 'uid') !== undefined;
}

export function checkDefinitionOrder(order: ApplyOrder, report: Report): void {
  const firstDefinitions = new Map<string, KubeObject>();
  for (const definition of order.bundle.ofKind('CustomResourceDefinition')) {
    const key = `${textAt(definition, 'spec', 'names', 'kind')}.${textAt(definition, 'spec', 'group')}`;
    if (!firstDefinitions.has(key)) firstDefinitions.set(key, definition);
  }
  for (const object of firstDefinitions.size > 0 ? order.bundle.objects : []) {
    const definition = firstDefinitions.get(`${object.kind}.${groupOf(object)}`);
    if (!definition || isLive(object) || !order.isBefore(object, definition)) continue;
    report.about(locate(object, 'kind')).errorIf(order.isCertain(object, definition), 'crd-order', {
      message: `${describeObject(object)} comes before ${describeObject(definition)}, so on a first apply its kind is unknown`,
      fix: 'apply the definition first, and wait until it is Established',
      subject: String(object.kind),
    });
  }
}

export function checkRevisionOrder(order: ApplyOrder, complete: boolean, report: Report): void {
  const { bundle } = order;
  // Our own constructs have checked their layout.
  const revisions = revisionsIn(bundle).filter((revision) => !isLive(revision) && textAt(revision, 'metadata', 'annotations', COMPONENT_ANNOTATION) !== REVISION_COMPONENT);
  if (revisions.length === 0) return;
  const features = meshFeatureMemberships(bundle);
  const memberships = [...bundle.ofKind('GKEHubMembership'), ...features.filter((feature) => valueAt(feature, 'spec', 'membershipRef', 'external'))];
  const gates = bundle.ofKind('Job').filter((job) => JSON.stringify(valueAt(job, 'spec') ?? '').includes(REVISIONS.split('.')[0]));

  for (const revision of revisions) {
    const raise = (fatal: boolean, rule: 'mesh-order' | 'membership-missing', why: string, fix: string) =>
      report.about(locate(revision, 'kind')).errorIf(fatal, rule, { message: `${describeObject(revision)} ${why}`, fix, subject: 'ControlPlaneRevision' });
    const isLate = (objects: readonly KubeObject[]) => objects.length > 0 && !objects.some((object) => order.isBefore(object, revision));
    const late = [memberships, features].find(isLate)?.[0];
    const waitFix = `apply the fleet's objects first, then wait with kubectl wait --for=create crd/${REVISIONS}; MeshControlPlaneRevision does both`;
    if (memberships.length === 0) {
      raise(complete, 'membership-missing', 'has no fleet membership here, and Google installs its definition only in a member', 'register the cluster with the fleet that has the mesh feature');
    } else if (gates.length > 0 && !isLate(gates)) {
      continue;
    } else if (late) {
      raise(order.isCertain(revision, late), 'mesh-order', `comes before ${describeObject(late)}, which leads Google to install its definition`, waitFix);
    } else {
      raise(false, 'mesh-order', 'follows its membership with nothing that waits, and its definition arrives minutes later', waitFix);
    }
  }
}
