import { Component, isControlPlane } from '../../core/component';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { Bound, BOUNDS } from './bounds';

export function checkBounds({ kind, line, facts, title }: Component, report: Report): void {
  if (!facts || !isControlPlane(kind)) return;
  const minor = minorOf(facts.release);
  for (const [name, bound] of Object.entries(BOUNDS[kind])) {
    const { least = -Infinity, above = -Infinity, most = Infinity, from = 0, before = Infinity } = bound;
    const type = line.last(name)?.fact?.type;
    if (type === undefined || minor < from || minor >= before) continue;
    const value = type === 'duration' ? line.seconds(name) : type.startsWith('float') ? line.float(name) : line.int(name);
    if (value === undefined || !(value < least || value <= above || value > most)) continue;
    const fix = `give ${describeBound(bound, type === 'duration' ? 's' : '')}`;
    report.error('flag-value', { message: `${line.show(name)} is out of range, so ${title} exits`, fix, subject: name, at: line.placeOf(name) });
  }
}

function describeBound({ least, above, most }: Bound, unit: string): string {
  if (least !== undefined && least === most) return `${least}${unit}`;
  const limits = [['at least', least], ['more than', above], ['at most', most]] as const;
  return limits.filter(([, limit]) => limit !== undefined).map(([words, limit]) => `${words} ${limit}${unit}`).join(' and ');
}

export function checkHiddenMetrics({ line, facts, release = facts?.release, title }: Component, report: Report): void {
  const name = 'show-hidden-metrics-for-version';
  const given = line.last(name)?.fact ? line.text(name) : undefined;
  if (!given || release === undefined) return;
  const previous = `1.${minorOf(release) - 1}`;
  if (given === previous) return;
  report.error('flag-value', { message: `${title} exits on ${line.show(name)}, since it takes only the minor before its own`, fix: `give ${previous}, or remove it`, subject: name, at: line.placeOf(name) });
}
