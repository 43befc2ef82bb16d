import { binaryFacts } from '../../../src/catalog/binaries';
import { checkCommandLine } from '../../../src/check/rules/component-rules';
import { componentOfFlags } from '../../../src/check/sources/installer-flags';
import { describeFinding, isError, Report } from '../../../src/core/report';
import { parseKubernetesVersion } from '../../../src/core/version';
import { scaffold } from './scaffold';
import { Trial, Verdict } from './trial';

export interface Disagreement extends Verdict {
  readonly fault: 'false accept' | 'false refusal' | 'undecided';
  readonly errors: readonly string[];
}

/** Our rules see the whole line that the binary got. */
function errorsOf(trial: Trial): string[] {
  const report = new Report();
  const cluster = { version: parseKubernetesVersion(trial.version), complete: false, factsFor: binaryFacts };
  const args = [...scaffold(trial), ...trial.args].map((text) => ({ text }));
  checkCommandLine(componentOfFlags(trial.kind, args, { object: {}, path: [] }, cluster, false), report);
  return report.findings.filter(isError).map(describeFinding);
}

export function disagreementsIn(verdicts: readonly Verdict[]): Disagreement[] {
  return verdicts.flatMap((verdict): Disagreement[] => {
    const errors = errorsOf(verdict);
    if (verdict.outcome === 'undecided') return [{ ...verdict, errors, fault: 'undecided' }];
    if ((verdict.outcome === 'refuses') === (errors.length > 0)) return [];
    return [{ ...verdict, errors, fault: errors.length > 0 ? 'false refusal' : 'false accept' }];
  });
}

export function describeDisagreement({ fault, kind, version, depth, args, said, errors }: Disagreement): string {
  return `${fault}: ${kind} ${version} (${depth}) ${JSON.stringify(args)}\n  ${said ?? errors.join('\n  ')}`;
}

/** A Markdown table with a row for each value of `key`. */
export function tally(verdicts: readonly Verdict[], disagreements: readonly Disagreement[], key: 'kind' | 'depth' | 'family' | 'version'): string {
  const row = (label: string, matches: (verdict: Verdict) => boolean) => {
    const [all, wrong] = [verdicts.filter(matches), disagreements.filter(matches)];
    const outcomes = ['starts', 'refuses', 'undecided'].map((outcome) => all.filter((verdict) => verdict.outcome === outcome).length);
    const faults = ['false accept', 'false refusal'].map((fault) => wrong.filter((disagreement) => disagreement.fault === fault).length);
    return `| ${[label, all.length, ...outcomes, ...faults].join(' | ')} |`;
  };
  const rows = [...new Set(verdicts.map((verdict) => verdict[key]))].sort().map((value) => row(value, (verdict) => verdict[key] === value));
  return [`| ${key} | Lines | Start | Refused | Undecided | False accepts | False refusals |`, `|${'---|'.repeat(7)}`, ...rows, row('All', () => true)].join('\n');
}
