import { ControllerFact, FlagFact, GateFact, Span } from '../core/binary-facts';
import { compareReleases, within } from '../core/version';
import { BinaryTable, CataloguedRelease, Spans } from './table';

export const ENTRY_FORMAT_VERSION = 1;

/** What one release of one binary accepts: the file that the probe writes. Users keep these, so the format only grows. */
export interface CatalogEntry {
  readonly formatVersion: typeof ENTRY_FORMAT_VERSION;
  readonly binary: string;
  readonly release: CataloguedRelease;
  readonly flags: Readonly<Record<string, FlagFact>>;
  readonly gates?: Readonly<Record<string, GateFact>>;
  readonly controllers?: Readonly<Record<string, ControllerFact>>;
  readonly providers?: Readonly<Record<string, object>>;
}

const SECTIONS = ['flags', 'gates', 'controllers', 'providers'] as const;

export function entryAt(table: BinaryTable, binary: string, release: CataloguedRelease): CatalogEntry {
  const sections = SECTIONS.flatMap((section) => (table[section] ? [[section, factsAt<object>(table[section], release.version)]] : []));
  return { formatVersion: ENTRY_FORMAT_VERSION, binary, release, ...Object.fromEntries(sections) };
}

/** The table with the entry's release added or replaced. A section that the entry lacks is carried over from the release before. */
export function withEntry(table: BinaryTable, entry: CatalogEntry): BinaryTable {
  const { version } = entry.release;
  const releases = [...table.releases.filter((release) => release.version !== version), entry.release].sort((left, right) => compareReleases(left.version, right.version));
  const sections = SECTIONS.filter((section) => table[section] ?? entry[section]).map((section) => {
    const columns = releases.map((release) => (release.version === version && entry[section]) || factsAt<object>(table[section] ?? {}, release.version));
    return [section, spansOf(releases, columns)];
  });
  return { releases, ...Object.fromEntries(sections) };
}

function factsAt<Fact>(spans: Spans<Fact>, version: string): Record<string, Fact> {
  return Object.fromEntries(Object.entries(spans).flatMap(([name, history]) =>
    history.filter(({ from, before }) => within(version, from, before)).map(({ from, before, ...fact }) => [name, fact as Fact])));
}

function spansOf(releases: readonly CataloguedRelease[], columns: readonly Readonly<Record<string, object>>[]): Spans<object> {
  const canonical = (fact: object | undefined) => fact && JSON.stringify(Object.entries(fact).filter(([, value]) => value !== undefined).sort());
  const names = [...new Set(columns.flatMap((column) => Object.keys(column)))].sort();
  return Object.fromEntries(names.map((name) => {
    const facts = columns.map((column) => (Object.hasOwn(column, name) ? column[name] : undefined));
    const texts = facts.map(canonical);
    const changes = texts.flatMap((text, index) => (index === 0 || text !== texts[index - 1] ? index : []));
    return [name, changes.flatMap((start, index): Span[] =>
      (facts[start] ? [{ from: releases[start].version, before: releases[changes[index + 1]]?.version, ...facts[start] }] : []))];
  }));
}
