import { readFileSync } from 'node:fs';
import { BinaryFacts } from '../core/binary-facts';
import { isRecord, recordAt, textAt, valueAt } from '../core/kube/object';
import { memoize } from '../core/lazy';
import { Report } from '../core/report';
import { decodeText } from '../core/text';
import { minorOf, releaseOfTag } from '../core/version';
import { causeOf } from '../core/wording';
import { binaryFacts, binaryTable, factsFrom } from './binaries';
import { CatalogEntry, ENTRY_FORMAT_VERSION, withEntry } from './entry';
import { knownBinary } from './known-binaries';

const parsedEntry = memoize((text): CatalogEntry | string => {
  const entry: unknown = JSON.parse(text);
  const format = valueAt(entry, 'formatVersion');
  if (typeof format !== 'number') return 'it has no formatVersion, so the probe did not write it';
  if (format !== ENTRY_FORMAT_VERSION) return `it has format version ${format}, and this release reads ${ENTRY_FORMAT_VERSION}; update cluster-constructs`;
  if (!knownBinary(textAt(entry, 'binary') ?? '')) return 'it is for a binary that has no rules';
  const version = textAt(entry, 'release', 'version') ?? '';
  if (releaseOfTag(version) !== version) return 'its release has no version of the form X.Y.Z';
  const isSound = (section: string, test: (fact: unknown) => boolean) => Object.values(recordAt(entry, section)).every(test);
  const sound = isRecord(valueAt(entry, 'flags')) && isSound('flags', (fact) => textAt(fact, 'type') !== undefined)
    && isSound('gates', (fact) => typeof valueAt(fact, 'default') === 'boolean') && isSound('controllers', isRecord);
  return sound ? entry as CatalogEntry : 'its flags, gates or controllers are malformed';
});

/** Reads files that the probe wrote, and reports those that cannot be used. */
export function readEntries(files: readonly string[] = [], report: Report): CatalogEntry[] {
  return files.flatMap((file) => {
    let entry: CatalogEntry | string;
    try {
      entry = parsedEntry(decodeText(readFileSync(file)));
    } catch (error) {
      entry = causeOf(error);
    }
    if (typeof entry !== 'string') return [entry];
    report.error('prop-invalid', { message: `the catalog file ${file} cannot be used: ${entry}`, fix: 'write it with cluster-constructs probe BINARY', subject: file });
    return [];
  });
}

const probedFacts = new WeakMap<CatalogEntry, BinaryFacts>();

/** What `release` accepts. The user's own entry stands for its whole minor, since it is the build that they run. */
export function factsFor(binary: string, release: string, entries: readonly CatalogEntry[] = []): BinaryFacts {
  const ofMinor = entries.filter((entry) => entry.binary === binary && minorOf(entry.release.version) === minorOf(release));
  const entry = ofMinor.find((candidate) => candidate.release.version === release) ?? ofMinor.at(-1);
  if (!entry) return binaryFacts(binary, release);
  const facts = probedFacts.get(entry) ?? factsFrom(withEntry(binaryTable(binary), entry), binary, entry.release.version);
  probedFacts.set(entry, facts);
  return facts;
}
