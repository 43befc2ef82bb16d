import { append } from './kube/bundle';
import { Location } from './kube/object';
import { Waiver } from './props/addon-props';
import { list, required, Shape, struct, text } from './props/shape';
import { Report, RuleFinding } from './report';
import { isRuleId, RULES, UNWAIVABLE_RULES } from './rules';
import { quote, suggest } from './wording';

export interface PlacedWaiver {
  readonly waiver: Waiver;
  readonly at?: Location;
  covers(finding: RuleFinding): boolean;
}

const ruleId: Shape = (value, path, report) => {
  if (typeof value !== 'string') return text(value, path, report);
  if (!isRuleId(value)) {
    report.error('waiver-invalid', { message: `${path} is ${quote(value)}, which is no rule`, fix: suggest(value, Object.keys(RULES), 'use the id that the finding starts with') });
  } else if (UNWAIVABLE_RULES.includes(value)) {
    report.error('waiver-invalid', { message: `${path} is ${value}, which cannot be waived`, fix: 'follow the fix of that finding' });
  }
};

const reason: Shape = (value, path, report) => {
  if (typeof value !== 'string' || value.trim() === '') {
    report.error('waiver-invalid', { message: `${path} gives no reason`, fix: 'say why the finding is acceptable' });
  }
};

export const waiverFields = { rule: required(ruleId), subject: text, reason: required(reason) };
export const waiverList = list(struct<Waiver>(waiverFields));

/** The findings that no waiver excuses, and a warning for each waiver that excuses none. */
export function applyWaivers(findings: readonly RuleFinding[], waivers: readonly PlacedWaiver[]): RuleFinding[] {
  // A construct writes its waivers onto each of its workloads; together they are one waiver.
  const keyOf = ({ waiver }: PlacedWaiver) => JSON.stringify(Object.entries(waiver).filter(([, value]) => value !== undefined).sort());
  const settled = new Set<string>();
  const byRule = new Map<string, PlacedWaiver[]>();
  for (const placed of waivers) append(byRule, placed.waiver.rule, placed);
  const report = new Report(findings.filter((finding) => {
    const excusing = (byRule.get(finding.rule) ?? []).filter((placed) => excuses(placed.waiver, finding) && placed.covers(finding));
    excusing.forEach((placed) => settled.add(keyOf(placed)));
    return excusing.length === 0;
  }));
  for (const placed of waivers) {
    if (settled.has(keyOf(placed))) continue;
    settled.add(keyOf(placed));
    const { rule, subject } = placed.waiver;
    const subjects = report.findings.flatMap((finding) => (finding.rule === rule && placed.covers(finding) ? finding.subject ?? [] : []));
    report.warning('waiver-unused', {
      message: `the waiver for ${rule}${subject === undefined ? '' : ` on ${subject}`} excuses nothing`,
      fix: subjects.length > 0 ? `name the subject ${quote(subjects[0])}, or remove the waiver` : 'remove it',
      subject: rule,
      at: placed.at,
    });
  }
  return report.findings;
}

function excuses(waiver: Waiver, finding: RuleFinding): boolean {
  return waiver.rule === finding.rule && (waiver.subject === undefined || waiver.subject.replace(/^--/, '') === finding.subject);
}
