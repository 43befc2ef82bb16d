import { Component } from '../../core/component';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { listOf, quote } from '../../core/wording';

const FLAG = 'emulated-version';
/** Kubernetes' lenient version parser: a leading `v` and anything after the numbers are ignored. */
const VERSION = /^\s*v?(0|[1-9]\d*)\.(\d+)(?:\.(\d+))?/;

type Request = { readonly minor?: string; readonly fault?: undefined } | { readonly minor?: undefined; readonly fault: string };

function readRequest(items: readonly string[]): Request {
  if (items.length === 0) return {};
  if (items.length > 1) return { fault: 'gives more than one version' };
  const [component, text] = items[0].includes('=') ? items[0].split(/=(.*)/s) : ['kube', items[0]];
  const match = VERSION.exec(text);
  if (component.trim() !== 'kube') return { fault: 'names a component other than kube' };
  if (!match) return { fault: 'is not a version' };
  return Number(match[3] ?? 0) === 0 ? { minor: `${match[1]}.${Number(match[2])}` } : { fault: 'has a patch number' };
}

/** The minor whose gates apply, such as `1.33`: the emulated one, or else the binary's own. Undefined when that cannot be known. */
export function emulatedMinor({ line, facts }: Pick<Component, 'line' | 'facts'>): string | undefined {
  if (!facts) return undefined;
  const own = `1.${minorOf(facts.release)}`;
  const items = line.last(FLAG)?.fact ? line.list(FLAG) : [];
  if (items === undefined) return undefined;
  const { minor = own, fault } = readRequest(items);
  return fault === undefined && (minor === own || facts.emulates?.includes(minor)) ? minor : undefined;
}

export function checkEmulation(component: Component, report: Report): void {
  const { line, facts, title } = component;
  const items = line.last(FLAG)?.fact ? line.list(FLAG) : undefined;
  if (!facts?.emulates || !items || emulatedMinor(component) !== undefined) return;
  const { fault, minor } = readRequest(items);
  // A binary newer than the catalog can emulate its own minor and those between.
  const mayBeKnown = facts.fit === 'ahead' && minor !== undefined && minorOf(minor) > minorOf(facts.release);
  report.errorIf(!mayBeKnown, 'flag-value', {
    message: `--${FLAG}=${quote(items.join(','))} ${fault ?? 'is outside the range that can be emulated'}, so ${title} ${mayBeKnown ? 'may exit' : 'exits'}`,
    fix: `give ${listOf(facts.emulates, 'or')}, or remove it`,
    subject: FLAG,
    at: line.placeOf(FLAG),
  });
}
