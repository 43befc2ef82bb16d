import fc from 'fast-check';
import { binaryFacts } from '../../src/catalog/binaries';
import { parseCidrList } from '../../src/core/cidr';
import { CommandLine } from '../../src/core/flags/command-line';
import { formatGoList, parseGoBool, parseGoDuration, parseGoFloat, parseGoInt, parseGoList } from '../../src/core/flags/go-values';
import { formatImage, splitImage } from '../../src/core/image-reference';
import { parseKubernetesVersion } from '../../src/core/version';
import { SEEDED } from '../support/synth';

const facts = binaryFacts('cluster-autoscaler', '1.34.3');
const lineOf = (...args) => new CommandLine(args.map((text) => ({ text })), facts);

test.each([['010', 8], ['0x10', 16], ['1_000', 1000], ['-0b11', -3], ['0o17', 15], ['0', 0], ['08'], ['1e3'], ['5000.0'], ['2147483648'], ['1__0'], ['_1'], ['']].map(([a, b]) => [a, b]))(
  'int32 %p is %p', (text, value) => expect(parseGoInt(text as string, 32)).toBe(value));

test.each([['0', 0], ['1.5h', 5400], ['1h30m', 5400], ['.5s', 0.5], ['1µs', 1e-6], ['+5s', 5], ['-5s', -5], ['40'], ['1d'], ['5M'], ['5 m'], [''], ['9999999h']].map(([a, b]) => [a, b]))(
  'duration %p is %p', (text, value) => expect(parseGoDuration(text as string)).toBe(value));

test('booleans and floats follow Go', () => {
  expect(['1', 'T', 'False', 'yes', 'tRUE', ''].map(parseGoBool)).toEqual([true, true, false, undefined, undefined, undefined]);
  expect(['.5', '1e3', '0x1p-2', '1,5', '', '1e999'].map((text) => parseGoFloat(text))).toEqual([0.5, 1000, 0.25, undefined, undefined, undefined]);
});

test('a flag takes the next argument unless it is a boolean', () => {
  const line = lineOf('--namespace', '--v=2', '--profiling', 'false', '-v4', '--scan_interval=5s', '-leader-elect', '--nodes');
  expect(line.flags.map(({ name, value }) => [name, value])).toEqual([['namespace', '--v=2'], ['profiling', 'true'], ['v', '4'], ['scan-interval', '5s']]);
  expect(line.faults.map(({ kind }) => kind)).toEqual(['stray', 'singleDash', 'missingValue']);
});

test.each([['10.0.0.0/8,fd00::/48', 2], ['10.0.0.1/8', 1], ['10.0.0.0/8, fd00::/48', 'has a space in it'], ['10.0.0.0/8,11.0.0.0/8', 'has two IPv4 ranges'], ['10.0.0.0/33', 'is not a list of CIDR ranges']])(
  'ranges %p', (text, expected) => {
    const ranges = parseCidrList(text);
    expect(typeof ranges === 'string' ? ranges : ranges.length).toBe(expected);
  });

test('a registry port and a default in a placeholder are not tags', () => {
  expect(splitImage('host:5000/a/b')).toEqual({ repository: 'host:5000/a/b' });
  expect(splitImage('a/b:${TAG:-v1.2.3}')).toEqual({ repository: 'a/b', tag: '${TAG:-v1.2.3}' });
});

describe('for any input', () => {
  const anyText = fc.string({ unit: 'binary' });

  test('integers read back in every base', () => {
    fc.assert(fc.property(fc.nat(), (n) => [`${n}`, `0x${n.toString(16)}`, `0${n.toString(8)}`, `0b${n.toString(2)}`].every((text) => parseGoInt(text) === n)), SEEDED);
  });

  test('a duration is the sum of its parts', () => {
    fc.assert(fc.property(fc.nat(999), fc.nat(999), fc.nat(999), (h, m, s) => parseGoDuration(`${h}h${m}m${s}s`) === h * 3600 + m * 60 + s), SEEDED);
  });

  test('a list reads back', () => {
    fc.assert(fc.property(fc.array(fc.string()), (items) => expect(parseGoList(formatGoList(items))).toEqual(items)), SEEDED);
  });

  test('an image splits without loss', () => {
    fc.assert(fc.property(fc.stringMatching(/^[a-z0-9:/@.${}-]{0,30}$/), (text) => formatImage(splitImage(text)) === text), SEEDED);
  });

  test('a version keeps its minor whatever follows it', () => {
    const suffix = fc.constantFrom('', '-gke.1200', '+k3s1', '-eks-a737599');
    fc.assert(fc.property(fc.nat(99), fc.nat(99), suffix, (minor, patch, rest) => parseKubernetesVersion(`v1.${minor}.${patch}${rest}`).minor === minor), SEEDED);
  });

  test('a value after "=" is kept whole', () => {
    fc.assert(fc.property(anyText, (value) => lineOf(`--user-agent=${value}`).text('user-agent') === value), SEEDED);
  });
});
