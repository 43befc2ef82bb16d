import fc from 'fast-check';
import { parse, parseAllDocuments } from 'yaml';
import { CloudProvider } from '../../src';
import { expandReferences } from '../../src/core/kube/env-references';
import { toYaml } from '../../src/core/yaml';
import { autoscaler, ccm, expectRefusal, SEEDED } from '../support/synth';

const AWKWARD = ['0o755', '0O755', '-0o7', '0X1F', '0B11', '1e3_0', 'yes', 'n', 'null', '~', '1.30', '12:30', '2026-01-01', 'a: b', '#x', '"', '\\', '; x', '$(AWS_REGION)', '$$', '$$$(A)', '<<'];
const oneLine = fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ minLength: 1 }), fc.string({ unit: fc.constantFrom(...'$()"\\;#= A'), minLength: 1 }));
const FEW = { ...SEEDED, numRuns: 60 };

test('in YAML, for readers of either version', () => {
  fc.assert(fc.property(fc.oneof(oneLine, fc.string({ unit: 'binary' })), (text) => {
    const written = toYaml({ list: [text] });
    expect(written).not.toMatch(/[\u0085\u2028\u2029]/);
    for (const version of ['1.1', '1.2'] as const) expect(parse(written, { version })).toEqual({ list: [text] });
  }), SEEDED);
});

test('in INI, as one quoted value', () => {
  fc.assert(fc.property(oneLine, (network) => {
    const lines = ccm({ cloudProvider: CloudProvider.gce({ project: 'demo', network }) }).one('ConfigMap').data['cloud.conf'].split('\n');
    expect(lines).toHaveLength(5);
    expect(/^network-name = "((?:[^"\\]|\\["\\])*)"$/.exec(lines[2])[1].replace(/\\(.)/g, '$1')).toBe(network);
  }), FEW);
});

test('a line break cannot reach INI', () => {
  expectRefusal(ccm({ cloudProvider: CloudProvider.gce({ project: 'demo', network: 'a\ntoken-url = x' }) }), 'prop-invalid', 'one line');
});

test('in a flag, after the kubelet has expanded it', () => {
  fc.assert(fc.property(oneLine, (text) => {
    const argument = autoscaler({ flags: { 'user-agent': text } }).args.at(-1);
    expect(expandReferences(argument, () => 'expanded')).toBe(`--user-agent=${text}`);
  }), SEEDED);
});

test("a flag may refer to the user's own variable", () => {
  expect(autoscaler({ flags: { 'user-agent': '$(AGENT)' }, pod: { env: [{ name: 'AGENT', value: 'x' }] } }).args).toContain('--user-agent=$(AGENT)');
});

test.each(AWKWARD)('%p is quoted in what cdk8s writes', (text) => {
  const written = autoscaler({ pod: { podAnnotations: { note: text } } }).chart.node.root.synthYaml();
  const node = parseAllDocuments(written, { version: '1.1' }).map((document) => document.getIn(['spec', 'template', 'metadata', 'annotations', 'note'], true)).find(Boolean) as any;
  expect(node.value).toBe(text);
  if (/^-?\d/.test(text)) expect(node.type).toBe('QUOTE_DOUBLE');
});

test('a character that cdk8s cannot write is refused', () => {
  expectRefusal(autoscaler({ pod: { podAnnotations: { note: 'a\u2028b' } } }), 'prop-invalid', 'U+2028');
});
