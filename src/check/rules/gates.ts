import { ignoresFlags } from '../../addons/control-plane/config-file';
import { gateAt } from '../../addons/control-plane/effective-gates';
import { emulatedMinor } from '../../addons/control-plane/emulation';
import { checkGateDependencies } from '../../addons/control-plane/gate-dependencies';
import { GateItem, gateItems, lastSettings } from '../../addons/control-plane/gate-list';
import { BinaryFacts, GateFact, Names } from '../../core/binary-facts';
import { Component, isControlPlane } from '../../core/component';
import { Report } from '../../core/report';
import { compareReleases, hasPatch, minorOf } from '../../core/version';
import { closestName, quote, suggest } from '../../core/wording';
import { Absence, absenceOf, describeAbsence, releaseName } from './absent-name';

const FLAG = 'feature-gates';
/** Fixes are back-ported to the three minors before the one in development. */
const BACKPORT_REACH = 3;

export function checkGates(component: Component, report: Report): void {
  const { facts, title, line } = component;
  if (!line.has(FLAG) || (facts && !line.last(FLAG)?.fact)) return;
  const items = gateItems(line);
  checkItems(items, title, report);
  const settings = lastSettings(items);
  const place = { subject: FLAG, at: line.placeOf(FLAG) };
  if (ignoresFlags(component)) {
    if (settings.size > 0) report.warning('flag-ineffective', { ...place, message: `with --config, ${title} ignores --${FLAG}`, fix: 'set featureGates in that file' });
  } else if (!facts?.gates) {
    const message = `the feature gates of ${title} are not in the catalog, so ${[...settings.keys()].join(', ')} could not be checked`;
    if (settings.size > 0) report.warning('not-checked', { ...place, message, fix: 'compare them with the release' });
  } else {
    for (const item of appliedSettings(component, items)) checkGate(item, component, facts, facts.gates, report);
    checkGateDependencies(component, report);
  }
}

function checkItems(items: readonly GateItem[], title: string, report: Report): void {
  for (const { text, prefix, value, blank, flag } of items) {
    const refuse = (fix: string) => report.error('flag-value', { message: `--${FLAG} has ${quote(text)}, which ${title} cannot parse`, fix, subject: FLAG, at: flag.at });
    if (prefix !== '' && prefix !== 'kube') refuse('use the prefix kube:, or none');
    else if (value === undefined && !blank) refuse(text.trim() === '' ? 'remove the stray space' : 'write Name=true or Name=false');
  }
  const [prefixed, bare] = ['kube', ''].map((prefix) => items.find((item) => item.prefix === prefix));
  if (!prefixed || !bare) return;
  const message = `--${FLAG} has ${quote(prefixed.text)} with the kube: prefix and ${quote(bare.text)} without, and ${title} exits on that`;
  report.error('flag-conflict', { message, fix: 'leave the prefix out everywhere', subject: FLAG, at: prefixed.flag.at });
}

/** Up to 1.30 the three servers apply each `--feature-gates` as they read it, so a later one cannot take back a locked value. */
function appliedSettings({ kind, line }: Component, items: readonly GateItem[]): GateItem[] {
  const oneByOne = isControlPlane(kind) && kind !== 'kubelet' && kind !== 'kube-proxy' && line.last(FLAG)?.fact?.type === 'mapStringBool';
  const batches = oneByOne ? line.all(FLAG).map((flag) => items.filter((item) => item.flag === flag)) : [items];
  return [...new Map(batches.flatMap((batch) => [...lastSettings(batch).values()]).map((item) => [`${item.name}=${item.value}`, item])).values()];
}

function checkGate(item: GateItem, component: Component, facts: BinaryFacts, gates: Names<GateFact>, report: Report): void {
  const { name, value, flag: { at } } = item;
  const { title } = component;
  const fact = gates.current.get(name);
  const minor = emulatedMinor(component);
  if (!fact) return reportAbsentGate(item, component, facts, gates, report);
  if (minor === undefined) return;
  const gate = gateAt(fact, minor);
  const where = minorOf(minor) === minorOf(facts.release) ? title : `${title} emulating ${minor}`;
  if (!gate) {
    report.error('gate-too-new', { message: `feature gate ${name} is newer than ${minor}, and this is ${where}`, fix: 'remove it, or raise --emulated-version', subject: name, at });
  } else if (gate.locked && value !== gate.default) {
    const first = gates.history(name).find((span) => span.locked);
    const since = first && isControlPlane(component.kind) && first !== gates.history(name)[0] ? `, as it has been since ${releaseName(first.from, facts)}` : '';
    report.errorIf(facts.fit !== 'neighbour', 'gate-locked', { message: `feature gate ${name} is locked to ${gate.default} in ${where}${since}`, fix: 'remove it', subject: name, at });
  } else if (gate.stage.toLowerCase() === 'deprecated') {
    report.warning('gate-deprecated', { message: `feature gate ${name} is deprecated in ${where}`, fix: 'remove it before it goes', subject: name, at });
  }
}

function reportAbsentGate({ name, flag: { at } }: GateItem, component: Component, facts: BinaryFacts, gates: Names<GateFact>, report: Report): void {
  const absence = absenceOf(name, gates, facts);
  const unprefixed = name.replace(/^kube:/, '');
  const backported = absence.certain && mayBeBackported(name, absence, component, facts, gates);
  const doubt = backported ? `; a patch release after ${facts.release} may have it` : '';
  const fix = {
    'removed': () => 'remove it',
    'too-new': () => (isControlPlane(component.kind) ? `remove it, or move to ${absence.since} or later` : 'remove it'),
    'unknown': () => (unprefixed === name ? suggest(name, gates.current.keys(), 'remove it') : `write ${unprefixed}; this binary takes no kube: prefix`),
  }[absence.cause]();
  const message = describeAbsence(`feature gate ${name}`, absence, facts.binary, component.title) + doubt;
  report.errorIf(absence.certain && !backported, `gate-${absence.cause}`, { message, fix, subject: name, at });
}

/** A gate that guards a fix is born past alpha, and may go into patch releases that came after the one we asked. */
function mayBeBackported(name: string, { cause }: Absence, { kind, release, cluster }: Component, facts: BinaryFacts, gates: Names<GateFact>): boolean {
  if (!isControlPlane(kind) || release === undefined || facts.fit !== 'sameMinor' || cause === 'removed') return false;
  const laterPatch = hasPatch(release) && compareReleases(release, facts.release) > 0;
  const minor = minorOf(facts.release);
  const [first] = gates.history(name);
  if (first) return (laterPatch || !hasPatch(release)) && first.stage.toLowerCase() !== 'alpha' && minorOf(first.from) - minor <= BACKPORT_REACH;
  // Every back-ported gate is in a later minor too, so only the newest minor can get one that the catalog has never seen.
  return laterPatch && cluster.factsFor(facts.binary, `1.${minor + 1}`).fit === 'ahead' && closestName(name, gates.current.keys()) === undefined;
}
