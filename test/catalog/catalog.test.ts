import { binaryFacts, binaryTable } from '../../src/catalog/binaries';
import { imageTable } from '../../src/catalog/images';
import { KNOWN_BINARIES } from '../../src/catalog/known-binaries';
import { imageSyntaxProblem } from '../../src/core/image-reference';
import { compareReleases } from '../../src/core/version';

describe.each(KNOWN_BINARIES.map(({ binary }) => binary))('%s', (binary) => {
  test('has ascending releases, and spans that start and end at them without overlap', () => {
    const { releases, ...tables } = binaryTable(binary);
    const versions = releases.map(({ version }) => version);
    expect(versions).toEqual([...new Set(versions)].sort(compareReleases));
    for (const spans of Object.values(tables).flatMap((table) => Object.values(table)) as any[]) {
      const bounds = spans.flatMap(({ from, before }) => [versions.indexOf(from), before === undefined ? versions.length : versions.indexOf(before)]);
      expect(bounds).not.toContain(-1);
      expect(bounds).toEqual([...bounds].sort((left, right) => left - right));
    }
  });

  test('has well-formed images, and defaults among them', () => {
    const { repository, tags, defaults, unpublished } = imageTable(binary);
    for (const [tag, { digest }] of Object.entries(tags)) expect(imageSyntaxProblem({ repository, tag, digest })).toBeUndefined();
    expect(Object.keys(tags)).toEqual(expect.arrayContaining(Object.values(defaults)));
    expect(unpublished.filter((tag) => tag in tags)).toEqual([]);
  });
});

test.each([
  ['1.34.3', '1.34.3', 'exact'],
  ['1.27.0', '1.27.1', 'sameMinor'],
  ['1.36.9', '1.36.1', 'sameMinor'],
  ['1.37.0', '1.36.1', 'ahead'],
  ['1.19.3', '1.20.0', 'neighbour'],
])('autoscaler %s is judged by %s', (asked, release, fit) => {
  expect(binaryFacts('cluster-autoscaler', asked)).toMatchObject({ release, fit });
});

test('a flag can be missing from one patch', () => {
  expect(['1.26.4', '1.26.5', '1.26.6'].map((release) => binaryFacts('cluster-autoscaler', release).flags.current.has('leader-elect'))).toEqual([true, false, true]);
});
