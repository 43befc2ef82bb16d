import { BinaryFacts, Names } from '../../core/binary-facts';
import { isControlPlane } from '../../core/component';
import { compareReleases, minorOf } from '../../core/version';

/** Why a release lacks a flag, a gate or a controller. */
export interface Absence {
  readonly cause: 'removed' | 'too-new' | 'unknown';
  /** The first release without it, or the first with it. */
  readonly since?: string;
  /** False when the facts are those of another release, which may differ in this. */
  readonly certain: boolean;
}

export function absenceOf(name: string, names: Names<unknown>, facts: BinaryFacts): Absence {
  const history = names.history(name);
  const ended = history.filter(({ before }) => before !== undefined && compareReleases(before, facts.release) <= 0).at(-1);
  const coming = history.find(({ from }) => compareReleases(from, facts.release) > 0);
  const near = facts.fit === 'exact' || facts.fit === 'sameMinor';
  if (ended) return { cause: 'removed', since: ended.before && releaseName(ended.before, facts), certain: facts.fit !== 'neighbour' };
  if (coming) return { cause: 'too-new', since: releaseName(coming.from, facts), certain: facts.fit === 'exact' || (near && minorOf(coming.from) > minorOf(facts.release)) };
  return { cause: 'unknown', certain: near };
}

/** A release as a message names it. Kubernetes changes with its minors, whichever patch of one was probed. */
export function releaseName(release: string, facts: BinaryFacts): string {
  const laterPatch = minorOf(release) === minorOf(facts.release) && compareReleases(release, facts.release) > 0;
  return isControlPlane(facts.binary) && !laterPatch ? `1.${minorOf(release)}` : release.replace(/^(1\.\d+)\.0$/, '$1');
}

export function describeAbsence(what: string, { cause, since, certain }: Absence, binary: string, title: string): string {
  if (cause === 'removed') return `${what} was removed in ${binary} ${since}, and this is ${title}`;
  if (cause === 'too-new') return `${what} arrives in ${binary} ${since}, and this is ${title}`;
  return certain ? `${title} has no ${what}` : `${what} is not in the nearest release that the catalog has to ${title}`;
}
