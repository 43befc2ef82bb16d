import { ApiObject, Chart, JsonPatch, Testing } from 'cdk8s';
import { ClusterAutoscaler, Findings } from '../../src';
import * as checks from '../../src/check/check-objects';
import { autoscaler, AUTOSCALER_PROVIDERS, clusterAt, CONTAINER } from '../support/synth';

const add = (chart, id, props = {}) => new ClusterAutoscaler(chart, id, { cluster: clusterAt(), cloudProvider: AUTOSCALER_PROVIDERS.aws, ...props });

afterEach(() => jest.restoreAllMocks());

test('every error of every chart is reported together, under its path', () => {
  const app = Testing.app();
  add(new Chart(app, 'eu'), 'scaler', { flags: { nope: 1, v: 'x' } });
  add(new Chart(app, 'us'), 'scaler', { replicas: 2 });
  expect(() => app.synth()).toThrow(/\[eu\/scaler\] flag-unknown.*\n.*\[eu\/scaler\] flag-value.*\n.*\[us\/scaler\] prop-invalid/);
});

test('a cdk8s patch is judged, even after an earlier synthesis', () => {
  const { chart, construct } = autoscaler();
  expect(chart.node.root.synthYaml()).toContain('kind: Deployment');
  ApiObject.of(construct).addJsonPatch(JsonPatch.add(`${CONTAINER}/args/-`, '--nope=1'));
  expect(() => chart.node.root.synthYaml()).toThrow('flag-unknown');
  expect(() => Testing.synth(chart)).toThrow('flag-unknown');
});

test('each cluster is judged once, and each warning is printed once', () => {
  const [warn, judge] = [jest.spyOn(console, 'warn').mockImplementation(), jest.spyOn(checks, 'checkObjects')];
  const app = Testing.app();
  for (const id of ['a', 'b', 'c']) add(new Chart(app, id), 'scaler', { version: 'v1.33.6' });
  app.synth();
  expect(judge).toHaveBeenCalledTimes(3);
  expect(warn.mock.calls.map(([line]) => line.slice(0, 32))).toEqual(['a', 'b', 'c'].map((id) => `warning: [${id}/scaler] version-skew`));
});

test("the chart's namespace reaches no object", () => {
  const chart = new Chart(Testing.app(), 'chart', { namespace: 'other' });
  add(chart, 'scaler');
  expect(new Set(Testing.synth(chart).map(({ metadata }) => metadata.namespace))).toEqual(new Set([undefined, 'kube-system']));
});

test('the same input gives the same bytes, whatever the order of its keys', () => {
  const written = (flags) => autoscaler({ flags }).chart.node.root.synthYaml();
  expect(written({ v: 2, profiling: true })).toBe(written({ profiling: true, v: 2 }));
});

test('two constructs that write one object are refused, and a removed one is forgotten', () => {
  const [chart, cluster] = [Testing.chart(), clusterAt()];
  for (const id of ['one', 'two']) add(chart, id, { cluster });
  expect(Findings.of(chart)).toEqual([expect.objectContaining({ rule: 'object-duplicate', path: 'test/two' })]);
  chart.node.tryRemoveChild('two');
  expect(Findings.of(chart)).toEqual([]);
});
