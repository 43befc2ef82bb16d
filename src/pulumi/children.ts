import * as kubernetes from '@pulumi/kubernetes';
import * as pulumi from '@pulumi/pulumi';
import { annotated, groupOf, KubeObject, textAt, valueAt } from '../core/kube/object';
import { PlannedObject } from '../core/plan';
import { StagedPlan } from './staged-plan';

type ResourceClass = new (name: string, args: KubeObject, opts: pulumi.CustomResourceOptions) => pulumi.CustomResource;

/** Each of these waits for everything before it, and everything after it waits for it. */
const BARRIERS = ['Namespace', 'Deployment', 'DaemonSet', 'Job', 'ControlPlaneRevision', 'ClusterResourceSet'];
const REVISION_TIMEOUT_SECONDS = 1800;

export type Children = ReadonlyMap<string, pulumi.CustomResource>;

/** What a child waits for besides its siblings. Pulumi does not hand a component's `dependsOn` down by itself. */
export function prerequisites(
  staged: Pick<StagedPlan<unknown, unknown>, 'checked'>,
  opts: pulumi.ResourceOptions | undefined,
  more: readonly pulumi.Resource[],
): pulumi.ResourceOptions['dependsOn'] {
  // Separate entries, so that in a preview the known ones do not become unknown with the check.
  return [...[opts?.dependsOn ?? []].flat(), ...more, staged.checked] as pulumi.Input<pulumi.Resource>[];
}

/** Creates the plan's Kubernetes objects as children of `parent`, named `NAME-ID`. */
export function createChildren<Args, Outputs>(
  parent: pulumi.ComponentResource,
  name: string,
  staged: StagedPlan<Args, Outputs>,
  opts: pulumi.ComponentResourceOptions | undefined,
  after: readonly pulumi.Resource[] = [],
): Children {
  const children = new Map<string, pulumi.CustomResource>();
  const gated = staged.rendered.objects.some(({ object }) => object.kind === 'Job');
  let barrier = after;
  staged.rendered.objects.forEach((planned, index) => {
    if (planned.judgedOnly) return;
    const isBarrier = BARRIERS.includes(String(planned.object.kind)) && !planned.id.startsWith('inject-');
    const object = annotated(staged.lift<KubeObject>('objects', index, 'object'), waitAnnotations(planned.object, gated));
    const child = new (classOf(planned))(`${name}-${planned.id}`, object, {
      parent,
      dependsOn: prerequisites(staged, opts, isBarrier ? [...after, ...children.values()] : barrier),
      // An injection label is ours to give up; the mesh's own namespace and options stay.
      retainOnDelete: (planned.shared && !planned.id.startsWith('inject-')) || undefined,
      customTimeouts: timeoutsOf(planned.object),
    });
    children.set(planned.id, child);
    if (isBarrier) barrier = [child];
  });
  return children;
}

function classOf({ object, shared }: PlannedObject): ResourceClass {
  const module = groupOf(object).replace(/\.authorization\.k8s\.io$/, '') || 'core';
  const version = textAt(object, 'apiVersion')?.split('/').at(-1) ?? '';
  // A patch creates or updates, and on delete gives up only its own fields.
  const found = valueAt(kubernetes, module, version, `${object.kind}${shared ? 'Patch' : ''}`);
  return (found ?? kubernetes.apiextensions.CustomResource) as ResourceClass;
}

function waitAnnotations(object: KubeObject, gated: boolean): Record<string, string> {
  if (object.kind === 'Job') return { 'pulumi.com/replaceUnready': 'true' };
  return object.kind === 'ControlPlaneRevision' && !gated ? { 'pulumi.com/waitFor': 'condition=Reconciled' } : {};
}

function timeoutsOf(object: KubeObject): pulumi.CustomTimeouts | undefined {
  if (object.kind !== 'Job' && object.kind !== 'ControlPlaneRevision') return undefined;
  const limit = `${Number(valueAt(object, 'spec', 'activeDeadlineSeconds') ?? REVISION_TIMEOUT_SECONDS) + 120}s`;
  return { create: limit, update: limit };
}
