import { binaryTable } from '../../catalog/binaries';
import { KNOWN_BINARIES } from '../../catalog/known-binaries';
import { replacementFor } from '../../catalog/replacements';
import { Spans } from '../../catalog/table';
import { FlagFact, GateFact, Span } from '../../core/binary-facts';
import { append } from '../../core/kube/bundle';
import { isRuleId, RULES, UNWAIVABLE_RULES } from '../../core/rules';
import { suggest } from '../../core/wording';

const flagState = ({ type, deprecated, windowsOnly }: FlagFact) => [type, deprecated && 'deprecated', windowsOnly && 'Windows only'].filter(Boolean).join(', ');
const gateState = ({ stage, default: on, locked, needs }: GateFact) =>
  `${stage}, ${locked ? 'locked to' : 'default'} ${on}${needs?.length ? `, needs ${needs.join(', ')}` : ''}`;

/** Throws when the name is no rule, flag or gate. */
export function explain(given: string): string {
  if (isRuleId(given)) {
    const waiver = UNWAIVABLE_RULES.includes(given) ? 'It cannot be waived.' : `To accept a finding, add the waiver { rule: ${given}, subject, reason }.`;
    return `${given}\n  ${RULES[given]}\n  ${waiver}\n`;
  }
  const name = given.replace(/^--?|=.*/gs, '');
  const stories = new Map<string, string[]>();
  const known: string[] = Object.keys(RULES);
  for (const { binary, kind } of KNOWN_BINARIES) {
    const { releases, flags, gates = {} } = binaryTable(binary);
    known.push(...Object.keys(flags), ...Object.keys(gates));
    const withGates = releases.filter((release) => release.gates !== 'unknown').map(({ version }) => version);
    const advice = replacementFor(kind, name);
    const flag = story(flags, name, flagState, releases.map(({ version }) => version));
    for (const lines of [[...flag, ...(flag.length > 0 && advice ? [`instead: ${advice}`] : [])], story(gates, name, gateState, withGates)]) {
      if (lines.length > 0) append(stories, lines.map((line) => `    ${line}\n`).join(''), binary);
    }
  }
  if (stories.size === 0) throw new Error(`${given} is no rule, flag or feature gate that the catalog knows. Fix: ${suggest(name, known, 'check the spelling')}.`);
  return `${given}\n${[...stories].map(([lines, binaries]) => `  ${binaries.join(', ')}\n${lines}`).join('')}`;
}

/** A line for each release in which the state changes. `versions` are those whose facts are known. */
function story<Fact>(spans: Spans<Fact>, name: string, stateOf: (fact: Fact) => string, versions: readonly string[]): string[] {
  const history: readonly (Span & Fact)[] = Object.hasOwn(spans, name) ? spans[name] : [];
  // A minor's first known release stands for the minor.
  const shown = (version: string) => {
    const minor = version.replace(/\.\d+$/, '');
    return version.startsWith('1.') && versions.find((other) => other.startsWith(`${minor}.`)) === version ? minor : version;
  };
  return history.flatMap((span, index) => {
    const [previous, next] = [history[index - 1], history[index + 1]];
    const unchanged = previous?.before === span.from && stateOf(previous) === stateOf(span);
    const ends = span.before !== undefined && next?.from !== span.before && versions.includes(span.before);
    return [
      ...(unchanged ? [] : [`${span.from === versions[0] ? `${shown(span.from)} or earlier` : shown(span.from)}: ${stateOf(span)}`]),
      ...(ends ? [`${shown(span.before ?? '')}: removed`] : []),
    ];
  });
}
