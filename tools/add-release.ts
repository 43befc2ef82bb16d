import { basename } from 'node:path';
import { CatalogEntry } from '../src/catalog/entry';
import { readEntries } from '../src/catalog/probed-files';
import { Report, throwErrors } from '../src/core/report';
import { causeOf } from '../src/core/wording';
import { probeWithTables } from '../src/probe/probe';
import { WITNESSES } from '../src/probe/recalled-gates';
import { addToCatalog, readTable } from './catalog-files';

async function entryOf(path: string): Promise<CatalogEntry> {
  if (!path.endsWith('.json')) return probeWithTables(path, { onProgress: (step) => console.error(`  ${step}`) }, readTable);
  const report = new Report();
  const [entry] = readEntries([path], report);
  throwErrors(report.findings, path);
  return entry;
}

async function addReleases(paths: readonly string[]): Promise<void> {
  if (paths.length === 0) throw new Error('usage: npm run catalog:add -- BINARY_OR_ENTRY_FILE...');
  // The other binaries' entries take some defaults from these, so they go first.
  const rank = (path: string) => (WITNESSES.some((witness) => basename(path).startsWith(witness)) ? 0 : 1);
  for (const path of [...paths].sort((left, right) => rank(left) - rank(right))) {
    const entry = await entryOf(path);
    addToCatalog(entry);
    console.log(`Added ${entry.binary} ${entry.release.version}`);
  }
}

addReleases(process.argv.slice(2)).catch((error: unknown) => {
  console.error(causeOf(error));
  process.exitCode = 1;
});
