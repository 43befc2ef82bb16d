import { BinaryFacts, GateFact, Names } from '../../core/binary-facts';
import { Component } from '../../core/component';
import { parseGoBool } from '../../core/flags/go-values';
import { Location } from '../../core/kube/object';
import { Report } from '../../core/report';
import { quote, suggest } from '../../core/wording';
import { absenceOf, describeAbsence } from './absent-name';

interface GateSetting {
  readonly value: boolean;
  readonly at?: Location;
}

export function checkGates(component: Component, report: Report): void {
  const { facts, title, line } = component;
  if (!line.has('feature-gates') || (facts && !line.last('feature-gates')?.fact)) return;
  const settings = gateSettings(component, report);
  if (!facts?.gates) {
    const message = `the feature gates of ${title} are not in the catalog, so ${[...settings.keys()].join(', ')} could not be checked`;
    if (settings.size > 0) report.warning('not-checked', { message, fix: 'compare them with the release', subject: 'feature-gates', at: line.placeOf('feature-gates') });
    return;
  }
  for (const [name, setting] of settings) checkGate(name, setting, facts.gates, facts, title, report);
}

function gateSettings({ line, title }: Component, report: Report): Map<string, GateSetting> {
  const settings = new Map<string, GateSetting>();
  for (const { value: list, at } of line.all('feature-gates').filter(({ unresolved }) => unresolved === undefined)) {
    for (const item of list.split(',').filter((text) => text.trim() !== '')) {
      const [name, written = ''] = item.split(/=(.*)/s).map((part) => part.trim());
      const value = parseGoBool(written);
      if (value !== undefined) settings.set(name, { value, at });
      else report.error('flag-value', { message: `--feature-gates has ${quote(item)}, which ${title} cannot parse`, fix: 'write Name=true or Name=false', subject: 'feature-gates', at });
    }
  }
  return settings;
}

function checkGate(name: string, { value, at }: GateSetting, gates: Names<GateFact>, facts: BinaryFacts, title: string, report: Report): void {
  const gate = gates.current.get(name);
  if (!gate) {
    const absence = absenceOf(name, gates, facts);
    const fix = absence.cause === 'unknown' ? suggest(name, gates.current.keys(), 'remove it') : 'remove it';
    report.errorIf(absence.certain, `gate-${absence.cause}`, { message: describeAbsence(`feature gate ${name}`, absence, facts.binary, title), fix, subject: name, at });
  } else if (gate.locked && value !== gate.default) {
    report.errorIf(facts.fit !== 'neighbour', 'gate-locked', { message: `feature gate ${name} is locked to ${gate.default} in ${title}`, fix: 'remove it', subject: name, at });
  }
}
