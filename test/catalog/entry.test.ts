import { binaryTable } from '../../src/catalog/binaries';
import { CatalogEntry, entryAt, withEntry } from '../../src/catalog/entry';
import { KNOWN_BINARIES } from '../../src/catalog/known-binaries';
import { BinaryTable } from '../../src/catalog/table';
import { formatEntry, formatTable } from '../../src/probe/format';
import { withUnseenFlags } from '../../tools/catalog-files';

const BOOL = { type: 'bool' };

function entry(version: string, flags: CatalogEntry['flags'], rest: Partial<CatalogEntry> = {}): CatalogEntry {
  return { formatVersion: 1, binary: 'kubelet', release: { version, evidence: 'binary', gates: 'binary', underscores: true }, flags, ...rest };
}

function tableOf(...entries: CatalogEntry[]): BinaryTable {
  return entries.reduce(withEntry, { releases: [], flags: {} });
}

test('a span lasts until its fact changes or goes', () => {
  const table = tableOf(entry('1.9.0', { kept: BOOL, gone: BOOL, changed: BOOL }), entry('1.10.0', { kept: BOOL, changed: { type: 'int' }, constructor: BOOL }));
  expect(table.flags).toEqual({
    kept: [{ from: '1.9.0', ...BOOL }],
    gone: [{ from: '1.9.0', before: '1.10.0', ...BOOL }],
    changed: [{ from: '1.9.0', before: '1.10.0', ...BOOL }, { from: '1.10.0', type: 'int' }],
    constructor: [{ from: '1.10.0', ...BOOL }],
  });
});

test('a release in the middle splits a span, and replacing it joins the span again', () => {
  const ends = [entry('1.30.0', { a: BOOL }), entry('1.32.0', { a: BOOL })];
  const split = tableOf(...ends, entry('1.31.0', {}));
  expect(split.flags.a).toEqual([{ from: '1.30.0', before: '1.31.0', ...BOOL }, { from: '1.32.0', ...BOOL }]);
  expect(withEntry(split, entry('1.31.0', { a: BOOL })).flags.a).toEqual([{ from: '1.30.0', ...BOOL }]);
});

test('the order of keys does not split a span', () => {
  const table = tableOf(entry('1.30.0', { a: { type: 'int', default: '1' } }), entry('1.31.0', { a: { default: '1', type: 'int', hidden: undefined } }));
  expect(table.flags.a).toHaveLength(1);
});

test('a section that the entry lacks is carried over', () => {
  expect(tableOf(entry('1.30.0', {}, { providers: { aws: {} } }), entry('1.31.0', {})).providers).toEqual({ aws: [{ from: '1.30.0' }] });
});

test('an entry survives its file and the table', () => {
  const given = entry('1.31.0', { a: BOOL }, { gates: { A: { stage: 'BETA', default: true, needs: ['B'], emulated: { '1.30': null } } }, controllers: {} });
  expect(JSON.parse(formatEntry(given))).toEqual(given);
  expect(entryAt(tableOf(entry('1.30.0', { b: BOOL }), given), 'kubelet', given.release)).toEqual(given);
});

test.each(KNOWN_BINARIES.map(({ binary }) => binary))('adding the newest %s again changes nothing', (binary) => {
  const table = binaryTable(binary);
  expect(JSON.parse(formatTable(withEntry(table, entryAt(table, binary, table.releases[table.releases.length - 1]))))).toEqual(table);
});

describe('adding a release to the catalog', () => {
  test('keeps the flags of the Windows build, and no others', () => {
    const windows = { ...BOOL, windowsOnly: true };
    expect(withUnseenFlags(tableOf(entry('1.30.0', { gone: BOOL, windows })), entry('1.31.0', { a: BOOL })).flags).toEqual({ a: BOOL, windows });
  });

  test('keeps what the autoscaler has from its GCE provider, if the build lacks it', () => {
    const binary = 'cluster-autoscaler';
    const published = { 'cloud-provider': { type: 'string', default: 'gce' }, 'cloud-provider-gce-lb-src-cidrs': { type: 'cidrs' } };
    const built = entry('1.31.0', { 'cloud-provider': { type: 'string', default: 'aws' } }, { binary });
    expect(withUnseenFlags(tableOf(entry('1.30.0', published, { binary })), built).flags).toEqual(published);
  });
});
