import { describeObject, KubeObject, Location } from '../../core/kube/object';
import { hasPlaceholder } from '../../core/placeholder';
import { Report } from '../../core/report';
import { RuleId } from '../../core/rules';
import { holdersOf, readObjects } from './documents';

const DEEPEST_EMBEDDING = 4;

/** The objects in a string of another object. */
export function embeddedObjects(text: string, holder: Location, rule: RuleId, report: Report): KubeObject[] {
  if (holdersOf(holder.object).length > DEEPEST_EMBEDDING) {
    report.warning('not-checked', { message: `manifests that are embedded more than ${DEEPEST_EMBEDDING} deep were not checked`, fix: 'check them on their own', at: holder });
    return [];
  }
  const { objects, faults } = readObjects({ text, holder });
  if (faults.length > 0) {
    const templated = hasPlaceholder(text);
    report.errorIf(!templated, templated ? 'not-checked' : rule, {
      message: `${holder.path.join('.')} of ${describeObject(holder.object)} is not YAML: ${faults[0].cause}`,
      fix: templated ? 'fill in its placeholders first' : 'correct the manifest',
      at: holder,
    });
  }
  return objects;
}
