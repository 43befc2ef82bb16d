import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { factsFrom } from '../src/catalog/binaries';
import { CatalogEntry, entryAt, withEntry } from '../src/catalog/entry';
import { BinaryTable } from '../src/catalog/table';
import { FlagFact } from '../src/core/binary-facts';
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

/** The published autoscaler has these from its GCE provider, which a build may leave out. */
const PROVIDER_FLAG = /^cloud-provider-gce-.*-src-cidrs$/;

/** Keeps the flags that the probed build cannot show, from the nearest catalogued release. */
export function withUnseenFlags(table: BinaryTable, entry: CatalogEntry): CatalogEntry {
  if (table.releases.length === 0) return entry;
  const isUnseen = (name: string, fact: FlagFact) => fact.windowsOnly || (entry.binary === 'cluster-autoscaler' && PROVIDER_FLAG.test(name));
  const nearest = table.releases.find(({ version }) => version === factsFrom(table, entry.binary, entry.release.version).release) ?? table.releases[0];
  const unseen = Object.entries(entryAt(table, entry.binary, nearest).flags).filter(([name, fact]) => isUnseen(name, fact));
  return { ...entry, flags: { ...Object.fromEntries(unseen), ...entry.flags } };
}
