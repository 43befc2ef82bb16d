import { payloadSources } from '../../addons/cluster-resource-set/rules';
import { Bundle } from '../../core/kube/bundle';
import { describeObject, groupOf, isRecord, KubeObject, locate, Location, recordAt } from '../../core/kube/object';
import { hasPlaceholder } from '../../core/placeholder';
import { Report } from '../../core/report';
import { causeOf } from '../../core/wording';
import { fromYaml } from '../../core/yaml';

export function isResourceSet(object: KubeObject): boolean {
  return object.kind === 'ClusterResourceSet' && groupOf(object) === 'addons.cluster.x-k8s.io';
}

/** The objects that a set delivers, each with the text that it came from. */
export function payloadOf(set: KubeObject, bundle: Bundle, report: Report): Map<KubeObject, Location> {
  const payload = new Map<KubeObject, Location>();
  for (const source of payloadSources(set, bundle).filter(({ kind }) => kind === 'ConfigMap')) {
    for (const [key, text] of Object.entries(recordAt(source, 'data')).sort()) {
      const at = locate(source, 'data', key);
      try {
        for (const object of fromYaml(String(text)).flat().filter(isRecord)) payload.set(object, at);
      } catch (error) {
        const templated = hasPlaceholder(String(text));
        report.errorIf(!templated, templated ? 'not-checked' : 'resource-set-invalid', {
          message: `${key} of ${describeObject(source)} is not YAML: ${causeOf(error)}`,
          fix: templated ? 'fill in its placeholders first' : 'correct the manifest',
          at,
        });
      }
    }
  }
  return payload;
}
