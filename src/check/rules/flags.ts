import { expectedByKubernetes } from '../../addons/control-plane/kubernetes-types';
import { replacementFor } from '../../catalog/replacements';
import { BinaryFacts } from '../../core/binary-facts';
import { Component, isControlPlane } from '../../core/component';
import { Flag, SyntaxFault } from '../../core/flags/command-line';
import { expectedInstead, isScalar } from '../../core/flags/flag-types';
import { parseGoBool } from '../../core/flags/go-values';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { quote, suggest } from '../../core/wording';
import { absenceOf, describeAbsence } from './absent-name';
import { reportUnresolved } from './unresolved';

export function checkFlags(component: Component, report: Report): void {
  const { line, facts } = component;
  for (const argument of line.unknowns) reportUnresolved(argument, 'an argument', report);
  for (const fault of line.faults) checkSyntax(component, fault, report);
  for (const flag of line.flags) {
    if (facts && !flag.fact) checkName(component, facts, flag, report);
    else checkValue(component, flag, report);
  }
}

function checkSyntax(component: Component, { kind, argument: { text, at }, after }: SyntaxFault, report: Report): void {
  const { title, facts, line } = component;
  // Only the kubelet minds an empty argument. A word may be the value of a flag that a placeholder stands for.
  if ((text === '' && component.kind !== 'kubelet') || (kind === 'stray' && line.unknowns.length > 0)) return;
  const raise = (fatal: boolean, why: string, fix: string) =>
    report.errorIf(fatal, 'flag-syntax', { message: `${why}, and ${title} ${fatal ? 'exits on that' : 'may ignore it'}`, fix, subject: after ?? text, at });
  if (kind === 'missingValue') raise(true, `${text} has no value`, `write ${text}=VALUE`);
  else if (kind === 'singleDash') raise(facts !== undefined, `${quote(text)} has one dash, which means one-letter flags`, `write -${text}`);
  else if (kind === 'malformed') raise(true, `${quote(text)} is not one flag`, 'give each flag as one argument, --name=value');
  else if (after !== undefined && (parseGoBool(text) !== undefined || /^(yes|no)$/i.test(text))) {
    raise(refusesStrays(component), `--${after} takes no separate value, so it reads as true and ${quote(text)} is left over`, `write --${after}=${text} as one argument`);
  } else {
    const fix = text.trim().startsWith('--') ? 'remove the space before the flag' : 'remove it; the binary belongs in command, and a value after its flag and "="';
    raise(refusesStrays(component), `${quote(text)} is not a flag`, fix);
  }
}

function refusesStrays({ kind, facts, cloud }: Component): boolean {
  return facts !== undefined && kind !== 'cluster-autoscaler' && cloud !== 'azure' && !(cloud === 'openstack' && minorOf(facts.release) < 21);
}

function checkName({ kind, title }: Component, facts: BinaryFacts, { name, at }: Flag, report: Report): void {
  // A test library leaks these into the autoscaler.
  if (kind === 'cluster-autoscaler' && name.startsWith('ginkgo.')) return;
  const absence = absenceOf(name, facts.flags, facts);
  const scoped = 'or limit it to the releases that have it with versionedFlags';
  const fix = {
    'removed': () => replacementFor(kind, name.replace(/_/g, '-')) ?? `remove it, ${scoped}`,
    'too-new': () => `remove it, move to ${absence.since} or later, ${scoped}`,
    'unknown': () => ((name === 'port' || isControlPlane(kind)) && replacementFor(kind, name)) || suggest(name, facts.flags.current.keys(), 'remove it', '--'),
  }[absence.cause]();
  report.errorIf(absence.certain, `flag-${absence.cause}`, { message: describeAbsence(`--${name}`, absence, facts.binary, title), fix, subject: name, at });
}

function checkValue(component: Component, flag: Flag, report: Report): void {
  const { kind, title, line } = component;
  const { name, value, fact, unresolved, at } = flag;
  // Most of the kubelet's flags are deprecated only in favour of its config file. The others have advice.
  if (fact?.deprecated && (kind !== 'kubelet' || replacementFor(kind, name) !== undefined)) {
    report.warning('flag-deprecated', { message: `--${name} is deprecated in ${title}`, fix: replacementFor(kind, name) ?? 'remove it before it goes', subject: name, at });
  }
  if (unresolved !== undefined) {
    // Any node's name is as good as another.
    if (name !== 'node-name' && name !== 'hostname-override') reportUnresolved({ text: value, unresolved, at }, `--${name}`, report, name);
    return;
  }
  if (!fact) return;
  const expected = isControlPlane(kind) ? expectedByKubernetes(component, flag, fact.type) : expectedInstead(fact.type, value);
  if (expected !== undefined) {
    const variable = /\$\((\w+)\)/.exec(value)?.[1];
    const unset = variable === undefined ? '' : `, or set ${variable} in the container's env`;
    const quoted = /^(["']).*\1$/.test(value) ? '; no shell removes the quotation marks, so leave them out' : '';
    report.error('flag-value', { message: `--${name} is ${quote(value)}, which ${title} cannot parse`, fix: `give ${expected}${unset}${quoted}`, subject: name, at });
  } else if ((name === 'help' || name === 'version') && (parseGoBool(value) || value === 'raw')) {
    report.error('flag-value', { message: `with --${name}, ${title} prints and exits`, fix: 'remove it', subject: name, at });
  } else if (isScalar(fact.type) && line.last(name) !== flag && line.last(name)?.value !== value) {
    report.warning('flag-ineffective', { message: `--${name}=${quote(value)} is overridden by a later --${name}`, fix: 'give it once', subject: name, at });
  }
}
