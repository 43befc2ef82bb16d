import { payloadSources } from '../../addons/cluster-resource-set/rules';
import { Bundle } from '../../core/kube/bundle';
import { groupOf, KubeObject, locate, recordAt } from '../../core/kube/object';
import { hasPlaceholder } from '../../core/placeholder';
import { Report } from '../../core/report';
import { embeddedObjects } from '../input/embedded';

export function isResourceSet(object: KubeObject): boolean {
  return object.kind === 'ClusterResourceSet' && groupOf(object) === 'addons.cluster.x-k8s.io';
}

/** The objects that a set delivers, in the order in which Cluster API applies them. */
export function payloadOf(set: KubeObject, bundle: Bundle, report: Report): KubeObject[] {
  return payloadSources(set, bundle).flatMap((source) => ['data', 'stringData'].flatMap((field) =>
    Object.entries(recordAt(source, field)).sort().flatMap(([key, value]) => {
      const encoded = source.kind === 'Secret' && field === 'data' && !hasPlaceholder(String(value));
      const text = encoded ? Buffer.from(String(value), 'base64').toString() : String(value ?? '');
      return embeddedObjects(text, locate(source, field, key), 'resource-set-invalid', report);
    })));
}
