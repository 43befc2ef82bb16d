import { Component, isControlPlane } from '../../core/component';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { Bound, BOUNDS, ORDERED } from './bounds';
import { isSettled } from './config-file';

function numberOf({ line, facts }: Component, name: string): number | undefined {
  const type = facts?.flags.current.get(name)?.type;
  if (type === undefined) return undefined;
  return type === 'duration' ? line.seconds(name) : type.startsWith('float') ? line.float(name) : line.int(name);
}

/** kube-proxy reads the iptables periods only in that mode. */
function isRead({ kind, line }: Component, name: string): boolean {
  return kind !== 'kube-proxy' || !/^iptables-.*period$/.test(name) || line.lacks('proxy-mode') || line.text('proxy-mode') === 'iptables';
}

export function checkBounds(component: Component, report: Report): void {
  const { kind, line, facts, title } = component;
  if (!facts || !isControlPlane(kind)) return;
  const minor = minorOf(facts.release);
  const refused = new Set<string>();
  for (const [name, bound] of Object.entries(BOUNDS[kind])) {
    const { least = -Infinity, above = -Infinity, most = Infinity, from = 0, before = Infinity, orZero } = bound;
    const value = line.has(name) && minor >= from && minor < before && isRead(component, name) ? numberOf(component, name) : undefined;
    if (value === undefined || (orZero && value === 0) || !(value < least || value <= above || value > most)) continue;
    const fix = `give ${describeBound(bound, line.last(name)?.fact?.type === 'duration' ? 's' : '')}`;
    report.error('flag-value', { message: `${line.show(name)} is out of range, so ${title} exits`, fix, subject: name, at: line.placeOf(name) });
    refused.add(name);
  }
  for (const { low, high, orEqual } of ORDERED[kind] ?? []) {
    const [lower, higher] = [low, high].map((name) => (isSettled(component, name) && isRead(component, name) && !refused.has(name) ? numberOf(component, name) : undefined));
    if (lower === undefined || higher === undefined || lower < higher || (orEqual && lower === higher)) continue;
    report.error('flag-conflict', {
      message: `${title} exits on ${line.show(low)} together with ${line.show(high)}`,
      fix: `keep --${low} ${orEqual ? 'at or ' : ''}below --${high}`,
      subject: line.has(low) ? low : high,
      at: line.placeOf(low, high),
    });
  }
}

function describeBound({ least, above, most }: Bound, unit: string): string {
  const limits = [['at least', least], ['more than', above], ['at most', most]] as const;
  return limits.filter(([, limit]) => limit !== undefined).map(([words, limit]) => `${words} ${limit}${unit}`).join(' and ');
}

export function checkHiddenMetrics({ kind, line, facts, release = facts?.release, title }: Component, report: Report): void {
  const name = 'show-hidden-metrics-for-version';
  const given = line.last(name)?.fact ? line.text(name) : undefined;
  if (!given || release === undefined) return;
  const previous = `1.${minorOf(release) - 1}`;
  if (given === previous) return;
  // Before 1.22 the three servers lose the value, and never check it.
  const fatal = kind === 'kube-proxy' || minorOf(release) >= 22;
  report.errorIf(fatal, 'flag-value', { message: `${title} ${fatal ? 'exits on' : 'ignores'} ${line.show(name)}, since it takes only the minor before its own`, fix: `give ${previous}, or remove it`, subject: name, at: line.placeOf(name) });
}
