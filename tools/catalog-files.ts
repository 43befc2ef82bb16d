import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { factsFrom } from '../src/catalog/binaries';
import { CatalogEntry, entryAt, withEntry } from '../src/catalog/entry';
import { BinaryTable } from '../src/catalog/table';
import { formatTable } from '../src/probe/format';

function tablePath(binary: string): string {
  return join(__dirname, '..', 'src', 'catalog', 'data', 'binaries', `${binary}.json`);
}

export function readTable(binary: string): BinaryTable {
  return existsSync(tablePath(binary)) ? JSON.parse(readFileSync(tablePath(binary), 'utf8')) as BinaryTable : { releases: [], flags: {} };
}

export function addToCatalog(entry: CatalogEntry): void {
  const table = readTable(entry.binary);
  const path = tablePath(entry.binary);
  // Renamed into place, so that an interrupted run leaves the old table.
  writeFileSync(`${path}.new`, formatTable(withEntry(table, withUnseenFlags(table, entry))));
  renameSync(`${path}.new`, path);
}

/** The published autoscaler has these from its GCE provider, which is also its default. Another build may lack it. */
const FROM_GCE_PROVIDER = /^cloud-provider(-gce-.*-src-cidrs)?$/;

/** Keeps what the probed build cannot show, as the nearest catalogued release has it. */
export function withUnseenFlags(table: BinaryTable, entry: CatalogEntry): CatalogEntry {
  if (table.releases.length === 0) return entry;
  const { binary, release, flags } = entry;
  const lacksGce = binary === 'cluster-autoscaler' && flags['cloud-provider']?.default !== 'gce';
  const nearest = factsFrom(table, binary, release.version).release;
  const unseen = Object.entries(entryAt(table, binary, { ...release, version: nearest }).flags)
    .filter(([name, fact]) => (fact.windowsOnly && !Object.hasOwn(flags, name)) || (lacksGce && FROM_GCE_PROVIDER.test(name)));
  return { ...entry, flags: { ...flags, ...Object.fromEntries(unseen) } };
}
