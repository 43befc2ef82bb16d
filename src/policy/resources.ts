import { groupOf, KubeObject, valueAt } from '../core/kube/object';
import { Doubts, readProperties } from './unknown-values';

/** The part of what Pulumi gives a policy that we use. */
export interface PolicyResource {
  readonly type: string;
  readonly urn: string;
  readonly props: unknown;
  readonly provider?: { readonly urn: string };
}

export interface ReadResource {
  readonly resource: PolicyResource;
  readonly object: KubeObject;
  readonly doubts: Doubts;
}

/** The Kubernetes object that a resource stands for, if any. */
export function readResource(resource: PolicyResource): ReadResource[] {
  const { type, props } = resource;
  // A patch is only part of an object.
  if (!type.startsWith('kubernetes:') || type.endsWith('Patch')) return [];
  const { object, doubts } = readProperties(props, type.slice(type.lastIndexOf(':') + 1));
  // A release hides its objects, but its chart's name can tell that the cluster has a cloud controller manager.
  return [{ resource, doubts, object: type === 'kubernetes:helm.sh/v3:Release' ? { kind: 'Release', spec: { chart: object.chart } } : object }];
}

/** Whether it gets its version or its content from other objects, so that a verdict on it alone could be false. */
export function needsOthers({ object }: ReadResource): boolean {
  return groupOf(object).endsWith('cluster.x-k8s.io') ? valueAt(object, 'spec', 'version') === undefined : object.kind === 'InstanceGroup';
}
