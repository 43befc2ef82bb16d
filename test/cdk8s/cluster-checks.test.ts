import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ApiObject, App, Chart, Include, JsonPatch } from 'cdk8s';
import { Construct } from 'constructs';
import { stringify } from 'yaml';
import { CloudControllerManager, ClusterAutoscaler, ClusterChecks, Findings, KubeControllerManager } from '../../src';
import { WAIVERS_ANNOTATION } from '../../src/core/kube/annotations';
import { autoscaler, AUTOSCALER_PROVIDERS, ccm, CLOUD_PROVIDERS, clusterAt } from '../support/synth';

const REMOVED = '--max-empty-bulk-delete=20';

let app: App;
let chart: Chart;
let folder: string;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'cluster-checks-'));
  app = new App({ outdir: join(folder, 'dist') });
  chart = new Chart(app, 'addons');
  jest.spyOn(console, 'warn').mockImplementation();
});

afterEach(() => {
  jest.restoreAllMocks();
  rmSync(folder, { recursive: true });
});

/** A component's objects as someone else would have written them, without our annotations. */
function foreign({ objects, args, workload }, ...more: string[]) {
  args.push(...more);
  delete workload.metadata.annotations;
  return objects;
}

const write = (scope: Construct, objects) => objects.map((object, index) => new ApiObject(scope, `${object.kind}-${index}`, object));
const errors = () => Findings.of(app).filter(({ severity }) => severity === 'error').map(({ path, rule }) => `${path} ${rule}`);

describe('what is judged', () => {
  test('a hand-written object stops synthesis, and is named', () => {
    new ClusterChecks(chart, 'checks', { cluster: clusterAt() });
    write(chart, foreign(autoscaler(), REMOVED));
    expect(() => app.synth()).toThrow(/\[addons\/checks\] flag-removed: in Deployment cluster-autoscaler, .*max-empty-bulk-delete/);
  });

  test('sound objects are written as they would be without the checks', () => {
    write(chart, foreign(autoscaler()));
    const before = app.synthYaml();
    new ClusterChecks(chart, 'checks', { cluster: clusterAt() });
    expect(app.synthYaml()).toBe(before);
  });

  test.each([
    ['documents', (objects) => objects.map((object) => stringify(object)).join('---\n')],
    ['a List', (items) => stringify({ apiVersion: 'v1', kind: 'List', items })],
  ])('an Include of %s', (_, format) => {
    const url = join(folder, 'included.yaml');
    writeFileSync(url, format(foreign(autoscaler(), REMOVED)));
    new Include(chart, 'included', { url });
    new ClusterChecks(chart, 'checks', { cluster: clusterAt() });
    expect(errors()).toEqual(['addons/checks flag-removed']);
  }, 60_000);

  test('a JSON patch that is added after a synthesis', () => {
    new ClusterChecks(chart, 'checks', { cluster: clusterAt() });
    const deployment = write(chart, foreign(autoscaler())).find(({ kind }) => kind === 'Deployment');
    app.synth();
    deployment.addJsonPatch(JsonPatch.add('/spec/template/spec/containers/0/args/-', REMOVED));
    expect(() => app.synth()).toThrow('flag-removed');
  });

  test('faulty props are findings', () => {
    new ClusterChecks(chart, 'checks', {} as never);
    expect(errors()).toEqual(['addons/checks prop-invalid']);
  });
});

describe('claims', () => {
  test('unclaimed objects are not judged, even beside one of our constructs', () => {
    const cluster = clusterAt();
    new ClusterChecks(new Chart(app, 'other'), 'checks', { cluster });
    new CloudControllerManager(chart, 'ccm', { cluster, cloudProvider: CLOUD_PROVIDERS.aws });
    write(chart, foreign(autoscaler(), REMOVED));
    expect(errors()).toEqual([]);
  });

  test.each([['1.29', []], ['1.34', ['addons/old/checks version-skew']]])('the nearest wins: 1.29 objects under an inner claim for %s', (version, expected) => {
    new ClusterChecks(app, 'checks', { cluster: clusterAt('1.34') });
    const old = new Construct(chart, 'old');
    new ClusterChecks(old, 'checks', { cluster: clusterAt(version) });
    write(old, foreign(autoscaler({}, '1.29')));
    expect(errors()).toEqual(expected);
  });

  test('an object can be the scope', () => {
    const deployment = write(chart, foreign(autoscaler(), REMOVED)).find(({ kind }) => kind === 'Deployment');
    new ClusterChecks(deployment, 'checks', { cluster: clusterAt() });
    expect(errors()).toEqual([`${deployment.node.path}/checks flag-removed`]);
  });

  test('our own constructs keep their cluster, and are judged once', () => {
    new ClusterChecks(chart, 'checks', { cluster: clusterAt('1.29') });
    new ClusterAutoscaler(chart, 'ours', { cluster: clusterAt(), cloudProvider: AUTOSCALER_PROVIDERS.aws, flags: { 'max-empty-bulk-delete': 20 } });
    expect(errors()).toEqual(['addons/ours flag-removed']);
  });
});

describe("across our constructs and others' objects", () => {
  test.each([[true, []], [false, ['addons/kcm ccm-missing']]])('a hand-written cloud controller manager counts only for the same TargetCluster object (%s)', (same, expected) => {
    const cluster = clusterAt('1.34', { complete: true });
    new KubeControllerManager(chart, 'kcm', { cluster, flags: { 'cloud-provider': 'external' } });
    const other = new Chart(app, 'other');
    new ClusterChecks(other, 'checks', { cluster: same ? cluster : clusterAt('1.34', { complete: true }) });
    write(other, foreign(ccm()));
    expect(errors()).toEqual(expected);
  });

  test('our cloud controller manager is what a hand-written controller manager needs', () => {
    const cluster = clusterAt('1.34', { complete: true });
    const container = { name: 'kcm', image: 'registry.k8s.io/kube-controller-manager:v1.34.3', command: ['kube-controller-manager', '--cloud-provider=external'] };
    write(chart, [{ apiVersion: 'v1', kind: 'Pod', spec: { containers: [container] } }]);
    new ClusterChecks(chart, 'checks', { cluster });
    expect(errors()).toEqual(['addons/checks ccm-missing']);
    new CloudControllerManager(chart, 'ccm', { cluster, cloudProvider: CLOUD_PROVIDERS.aws });
    expect(errors()).toEqual([]);
  });

  test('a custom resource ahead of its definition is an error until it depends on it', () => {
    new ClusterChecks(chart, 'checks', { cluster: clusterAt() });
    const [widget, definition] = write(chart, [
      { apiVersion: 'example.com/v1', kind: 'Widget' },
      { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', spec: { group: 'example.com', names: { kind: 'Widget' } } },
    ]);
    expect(errors()).toEqual(['addons/checks crd-order']);
    widget.addDependency(definition);
    expect(errors()).toEqual([]);
  });
});

describe('waivers', () => {
  const waivers = [{ rule: 'flag-removed', subject: 'max-empty-bulk-delete', reason: 'our build keeps it' }];

  test('excuse only their subject', () => {
    new ClusterChecks(chart, 'checks', { cluster: clusterAt(), waivers });
    write(chart, foreign(autoscaler(), REMOVED, '--no-such-flag'));
    expect(errors()).toEqual(['addons/checks flag-unknown']);
  });

  test('can be an annotation', () => {
    const built = autoscaler();
    write(chart, foreign(built, REMOVED)).find(({ kind }) => kind === 'Deployment').metadata.addAnnotation(WAIVERS_ANNOTATION, JSON.stringify(waivers));
    new ClusterChecks(chart, 'checks', { cluster: clusterAt() });
    expect(errors()).toEqual([]);
  });

  test('do not reach our own constructs, and are reported when unused', () => {
    const cluster = clusterAt();
    new ClusterChecks(chart, 'checks', { cluster, waivers });
    new ClusterAutoscaler(chart, 'ours', { cluster, cloudProvider: AUTOSCALER_PROVIDERS.aws, flags: { 'max-empty-bulk-delete': 20 } });
    expect(errors()).toEqual(['addons/ours flag-removed']);
    expect(Findings.of(app)).toContainEqual(expect.objectContaining({ path: 'addons/checks', rule: 'waiver-unused' }));
  });
});
