import { WAIVERS_ANNOTATION } from '../core/kube/annotations';
import { Bundle } from '../core/kube/bundle';
import { KubeObject, locate, textAt } from '../core/kube/object';
import { Waiver } from '../core/props/addon-props';
import { Report } from '../core/report';
import { PlacedWaiver, waiverList } from '../core/waivers';
import { causeOf } from '../core/wording';
import { fromYaml } from '../core/yaml';
import { holdersOf } from './input/documents';

/** The waivers that an object carries. They cover its own findings, and those of any objects that it delivers. */
export function annotatedWaivers(object: KubeObject, delivered: Bundle | undefined, report: Report): PlacedWaiver[] {
  const text = textAt(object, 'metadata', 'annotations', WAIVERS_ANNOTATION);
  if (text === undefined) return [];
  const at = locate(object, 'metadata', 'annotations', WAIVERS_ANNOTATION);
  const faults = new Report().about(at);
  let waivers: unknown;
  try {
    [waivers] = fromYaml(text);
    waiverList(waivers, WAIVERS_ANNOTATION, faults);
  } catch (error) {
    faults.error('waiver-invalid', { message: `${WAIVERS_ANNOTATION} is not YAML: ${causeOf(error)}`, fix: 'write a list of { rule, subject, reason }' });
  }
  report.findings.push(...faults.findings.map((finding) => ({ ...finding, rule: 'waiver-invalid' as const })));
  if (faults.hasErrors) return [];
  const isOurs = (other: KubeObject | undefined) => other !== undefined && (holdersOf(other).includes(object) || delivered?.objects.includes(other) === true);
  return (waivers as Waiver[]).map((waiver) => ({ waiver, at, covers: (finding) => isOurs(finding.owner) || finding.at?.object === object }));
}
