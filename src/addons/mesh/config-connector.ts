import { KubeObject } from '../../core/kube/object';
import { PlannedObject } from '../../core/plan';

/** Fleet resources are rendered as Config Connector objects in every host, so that one set of rules judges them. */
export function cloudObject(id: string, group: string, kind: string, name: string, spec: KubeObject, options: { shared?: boolean; project?: string } = {}): PlannedObject {
  const annotations = {
    'cnrm.cloud.google.com/project-id': options.project,
    'cnrm.cloud.google.com/deletion-policy': options.shared ? 'abandon' : undefined,
  };
  const metadata = { name: cloudObjectName(name), annotations: options.shared || options.project ? annotations : undefined };
  return { id, shared: options.shared, object: { apiVersion: `${group}.cnrm.cloud.google.com/v1beta1`, kind, metadata, spec } };
}

/** A project's id may hold a dot or a colon. An object and the references to it have to lose them alike. */
export function cloudObjectName(name: string): string {
  return name.replace(/[^a-z0-9-]/g, '-');
}
