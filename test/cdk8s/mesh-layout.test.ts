import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, Chart, Testing, YamlOutputType } from 'cdk8s';
import { parse } from 'yaml';
import { Findings, MeshApplier, MeshChannel, MeshControlPlaneRevision, MeshFleet, MeshManagement, TargetCluster } from '../../src';
import { expectRefusal } from '../support/synth';

const FOLDERS = YamlOutputType.FOLDER_PER_CHART_FILE_PER_RESOURCE;
const WAVE = 'argocd.argoproj.io/sync-wave';

function layout({ tool = 'kubectl', yamlOutputType = undefined, manual = true, revisionIn = 'revision', gate = undefined, toolOptions = {} } = {}) {
  const app = Testing.app({ yamlOutputType });
  // Made in reverse, so that only a real dependency can put them in order.
  const charts = Object.fromEntries(['flux', 'shop', 'revision', 'gate', 'fleet'].map((id) => [id, new Chart(app, id, { disableResourceNameHashes: true })]));
  const applier = tool === 'flux' ? MeshApplier.flux({ chart: charts.flux, path: './dist' }) : MeshApplier[tool](toolOptions);
  const membership = new MeshFleet(charts.fleet, 'fleet', { project: 'demo', applier }).register('prod', {
    cluster: new TargetCluster({ name: 'prod', kubernetesVersion: '1.34' }),
    clusterLocation: 'us-central1',
    management: manual ? MeshManagement.manual(MeshChannel.REGULAR) : undefined,
    waivers: [],
  });
  const waivers = manual ? [{ rule: 'mesh-legacy', reason: 'Under test.' }] : [];
  const mesh = new MeshControlPlaneRevision(charts.gate, 'mesh', { membership, revisionChart: manual ? charts[revisionIn] : undefined, gate, waivers });
  const workload = (chart = 'shop') => new ApiObject(charts[chart], 'web', { apiVersion: 'v1', kind: 'ConfigMap' });
  return { app, charts, mesh, workload, refusal: () => ({ errors: Findings.of(app) }) };
}

test('for kubectl, the files are numbered in the order of the phases', () => {
  const { app, charts, mesh, workload } = layout();
  workload();
  mesh.holdUntilReady(charts.shop);
  app.synth();
  expect(readdirSync(app.outdir).map((file) => file.split(/[-.]/)[1]).filter((id) => !['flux', 'fleet'].includes(id))).toEqual(['gate', 'revision', 'shop']);
});

test('for Argo CD, each link of the chain has a later wave, all before the default one', () => {
  const { app, charts } = layout({ tool: 'argoCd', revisionIn: 'none' });
  const objects = [...Testing.synth(charts.fleet), ...Testing.synth(charts.gate)];
  const chain = objects.filter(({ kind }) => ['Service', 'GKEHubMembership', 'GKEHubFeatureMembership', 'Job', 'ControlPlaneRevision'].includes(kind));
  expect(chain.map(({ metadata }) => metadata.annotations[WAVE])).toEqual(['-10', '-7', '-5', '-4', '-2', '-1']);
  expect(chain[4].metadata.annotations['argocd.argoproj.io/sync-options']).toBe('SkipDryRunOnMissingResource=true');
  expect(objects.find(({ metadata }) => metadata.name === 'istio-system').metadata.annotations['argocd.argoproj.io/sync-options']).toContain('Prune=false');
  expect(Findings.of(app)).toEqual([]);
});

test('for Flux, each phase is a Kustomization that waits for the one before, at the folder that cdk8s wrote', () => {
  const { app, charts, mesh, workload } = layout({ tool: 'flux', yamlOutputType: FOLDERS });
  workload();
  mesh.holdUntilReady(charts.shop);
  app.synth();
  const folders = readdirSync(app.outdir);
  const folderOf = (id) => folders.find((folder) => folder.endsWith(`-${id}`));
  const specOf = (id) => parse(readFileSync(join(app.outdir, folderOf('flux'), `Kustomization.${id}.k8s.yaml`), 'utf8')).spec;
  const phases = ['fleet', 'gate', 'revision', 'shop'];
  phases.forEach((id, index) => {
    expect(specOf(id)).toMatchObject({ path: `./dist/${folderOf(id)}`, wait: true });
    expect(specOf(id).dependsOn).toEqual(index === 0 ? undefined : [{ name: phases[index - 1] }]);
  });
  expect(specOf('revision').timeout).toBe('2400s');
});

test.each([
  [{ revisionIn: 'none' }, 'chart of its own'],
  [{ revisionIn: 'gate' }, 'chart of its own'],
  [{ revisionIn: 'fleet' }, 'chart of its own'],
  [{ yamlOutputType: YamlOutputType.FILE_PER_APP }, 'one file'],
  [{ manual: false, yamlOutputType: YamlOutputType.FILE_PER_RESOURCE }, 'loses their order'],
  [{ tool: 'flux' }, 'FOLDER_PER_CHART'],
  [{ tool: 'argoCd', gate: { enabled: false } }, 'leave the gate on'],
])('%j cannot work on its first apply', (options, mention) => {
  expectRefusal(layout(options).refusal(), 'mesh-order', mention);
});

test.each([
  [{ manual: false }, 'gate', 'without sidecars'],
  [{ tool: 'flux', yamlOutputType: FOLDERS }, 'shop', 'holdUntilReady'],
  [{ tool: 'argoCd', toolOptions: { firstSyncWave: 1 } }, 'gate', '"11"'],
])('with %j, a dependent in the chart %s would not be held', (options, chart, mention) => {
  const { mesh, workload, refusal } = layout(options);
  workload(chart).node.addDependency(mesh);
  expectRefusal(refusal(), 'mesh-order', mention);
});

test('a fleet whose chart was made first stays first, with no dependency on it', () => {
  const app = Testing.app();
  const fleetChart = new Chart(app, 'fleet');
  const membership = new MeshFleet(fleetChart, 'fleet', { project: 'demo' })
    .register('prod', { cluster: new TargetCluster({ name: 'prod', kubernetesVersion: '1.34' }), clusterLocation: 'us-central1' });
  const [shop, gate] = ['shop', 'gate'].map((id) => new Chart(app, id));
  new MeshControlPlaneRevision(gate, 'mesh', { membership }).holdUntilReady(shop);
  app.synth();
  expect(readdirSync(app.outdir).map((file) => file.split(/[-.]/)[1])).toEqual(['fleet', 'gate', 'shop']);
  expect(gate.node.dependencies).not.toContain(fleetChart);
});

test('two Flux appliers may not disagree about one chart', () => {
  const { charts, refusal } = layout({ tool: 'flux', yamlOutputType: FOLDERS });
  new MeshFleet(charts.fleet, 'other', { project: 'other', applier: MeshApplier.flux({ chart: charts.flux, path: './elsewhere' }) });
  expectRefusal(refusal(), 'prop-conflict', 'share a chart');
});
