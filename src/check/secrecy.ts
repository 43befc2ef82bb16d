import { RuleFinding } from '../core/report';
import { RULES } from '../core/rules';
import { holdersOf } from './input/documents';
import { KubeObject } from '../core/kube/object';

/** Whether the object is part of a Secret's value. */
export function isInSecret(object: KubeObject | undefined): boolean {
  return object !== undefined && holdersOf(object).slice(1).some(({ kind }) => kind === 'Secret');
}

/** A message may quote the value, or something made from it. */
export function withheld(finding: RuleFinding, because: string, fix: string): RuleFinding {
  return { ...finding, subject: undefined, message: `the details are withheld, since ${because}. ${RULES[finding.rule].replace(/\.$/, '')}`, fix };
}

export function withoutSecrets(finding: RuleFinding): RuleFinding {
  if (!isInSecret(finding.at?.object) && !isInSecret(finding.owner)) return finding;
  return withheld(finding, 'the manifest is in a Secret', 'check the decoded manifest on its own to see them');
}
