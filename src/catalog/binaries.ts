import { BinaryFacts, Fit, Names } from '../core/binary-facts';
import { lazy, memoize } from '../core/lazy';
import { compareReleases, hasPatch, minorOf, within } from '../core/version';
import { dataFile } from './data-file';
import { BinaryTable, CataloguedRelease, Spans } from './table';

export const binaryTable = memoize((binary) => dataFile<BinaryTable>(`binaries/${binary}`));

const cachedFacts = memoize((binary) => memoize((release) => factsFrom(binaryTable(binary), binary, release)));

/** What `release` accepts. Without a patch, it stands for the newest catalogued one of its minor. */
export function binaryFacts(binary: string, release: string): BinaryFacts {
  return cachedFacts(binary)(release);
}

export function factsFrom(table: BinaryTable, binary: string, release: string): BinaryFacts {
  const { entry, fit } = nearestRelease(table.releases, release);
  return {
    binary,
    release: entry.version,
    fit,
    underscores: entry.underscores,
    emulates: entry.emulates,
    flags: namesAt(table.flags, entry.version),
    gates: entry.gates === 'unknown' ? undefined : namesAt(table.gates ?? {}, entry.version),
    controllers: namesAt(table.controllers ?? {}, entry.version),
    providers: namesAt(table.providers ?? {}, entry.version),
  };
}

function nearestRelease(releases: readonly CataloguedRelease[], release: string): { entry: CataloguedRelease; fit: Fit } {
  const exact = releases.find(({ version }) => version === release);
  if (exact) return { entry: exact, fit: 'exact' };

  const minor = minorOf(release);
  const sameMinor = releases.filter(({ version }) => minorOf(version) === minor);
  if (sameMinor.length > 0) {
    const earlier = sameMinor.filter(({ version }) => !hasPatch(release) || compareReleases(version, release) < 0);
    return { entry: earlier.at(-1) ?? sameMinor[0], fit: 'sameMinor' };
  }
  const entry = releases.filter(({ version }) => minorOf(version) < minor).at(-1);
  return { entry: entry ?? releases[0], fit: entry === releases.at(-1) ? 'ahead' : 'neighbour' };
}

function namesAt<Fact>(spans: Spans<Fact>, release: string): Names<Fact> {
  const current = lazy(() => new Map(Object.entries(spans).flatMap(([name, history]) => {
    const fact = history.find(({ from, before }) => within(release, from, before));
    return fact ? [[name, fact] as const] : [];
  })));
  return {
    get current() {
      return current();
    },
    history: (name) => (Object.hasOwn(spans, name) ? spans[name] : []),
  };
}
