import { definition, labelSelector, list, object, oneOf, text } from './schema';

const resources = list(object({ kind: oneOf('ConfigMap', 'Secret'), name: { ...text, minLength: 1, maxLength: 253 } }, ['kind', 'name']));
const fields = { clusterSelector: labelSelector, resources, strategy: oneOf('ApplyOnce', 'Reconcile') };

export const clusterResourceSet = definition('addons.cluster.x-k8s.io', 'ClusterResourceSet', {
  v1beta1: object(fields, ['clusterSelector']),
  v1beta2: object({ ...fields, resources: { ...resources, minItems: 1, maxItems: 100 } }, ['clusterSelector', 'resources']),
});
