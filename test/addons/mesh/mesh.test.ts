import { readdirSync } from 'node:fs';
import { ApiObject, Chart, JsonPatch, Testing } from 'cdk8s';
import { Findings, MeshChannel, MeshControlPlaneRevision, MeshFleet, MeshManagement, MeshMembership, TargetCluster } from '../../../src';
import { expectRefusal, patch } from '../../support/synth';

const gke = (kubernetesVersion = '1.34', more = {}) => new TargetCluster({ name: 'prod', kubernetesVersion, ...more });
const manual = { management: MeshManagement.manual(MeshChannel.RAPID) };

function mesh({ fleet: fleetProps = {}, member = {} as any, revision = {} } = {}) {
  const app = Testing.app();
  const [chart, second] = [new Chart(app, 'fleet', { namespace: 'kcc' }), new Chart(app, 'revision')];
  const fleet = new MeshFleet(chart, 'fleet', { project: 'demo', ...fleetProps });
  const membership = fleet.register('prod', { cluster: gke(), clusterLocation: 'us-central1-c', ...member });
  const construct = new MeshControlPlaneRevision(chart, 'mesh', { membership, revisionChart: member.management && second, ...revision });
  const objectsOf = (scope) => scope.node.findAll().filter(ApiObject.isApiObject).map((object) => object.toJson());
  const findings = Findings.of(app);
  const objects = objectsOf(app);
  const all = (kind) => objects.filter((object) => object.kind === kind);
  return { app, chart, fleet, membership, construct, findings, errors: findings.filter(({ severity }) => severity === 'error'), objects, later: objectsOf(second), all };
}

const stepsOf = (job) => [...job.spec.template.spec.initContainers, ...job.spec.template.spec.containers];

test('automatic mode writes the chain and a gate, and no revision', () => {
  const { objects, all, findings } = mesh({ revision: { injectNamespaces: ['shop'] } });
  expect(objects.map(({ kind }) => kind)).toEqual([
    'Service', 'GKEHubFeature', 'GKEHubMembership', 'GKEHubFeatureMembership', 'Namespace', 'ServiceAccount', 'ClusterRole', 'ClusterRoleBinding', 'Job', 'Namespace',
  ]);
  expect(all('GKEHubMembership')[0]).toMatchObject({
    metadata: { namespace: 'kcc' },
    spec: { authority: { issuer: 'https://container.googleapis.com/v1/projects/demo/locations/us-central1-c/clusters/prod' } },
  });
  expect(all('GKEHubFeatureMembership')[0].spec.mesh).toEqual({ management: 'MANAGEMENT_AUTOMATIC' });
  expect(stepsOf(all('Job')[0]).map(({ args }) => args[1])).toEqual(['--for=create', '--for=condition=Established', '--for=create', '--for=condition=Reconciled']);
  expect(all('Namespace')[1].metadata).toEqual({ name: 'shop', labels: { 'istio-injection': 'enabled' } });
  expect(findings).toEqual([]);
});

test('manual mode derives the revision from the channel, in a later chart, and warns', () => {
  const { later, findings, construct } = mesh({ member: manual });
  expect(later.map(({ kind }) => kind)).toEqual(['Namespace', 'ConfigMap', 'ControlPlaneRevision', 'Job']);
  expect(later[2]).toMatchObject({ metadata: { name: 'asm-managed-rapid', namespace: 'istio-system' }, spec: { channel: 'rapid', type: 'managed_service' } });
  expect(construct.injectionLabels).toEqual({ 'istio.io/rev': 'asm-managed-rapid' });
  expect(construct.waitCommands).toEqual(['definition', 'ready'].map((job) => expect.stringMatching(`job/mesh-${job}-.*gcloud container fleet mesh describe --project demo`)));
  expect(findings.map(({ rule }) => rule)).toEqual(['mesh-legacy']);
});

test.each([['automatic', {}], ['manual', manual]])("in %s mode, the numbers of kubectl's files put the fleet first", (mode, member) => {
  const app = Testing.app();
  const [workloads, fleetChart, meshChart] = ['workloads', 'fleet', 'mesh'].map((id) => new Chart(app, id));
  const membership = new MeshFleet(fleetChart, 'fleet', { project: 'demo' }).register('prod', { cluster: gke(), clusterLocation: 'us-central1', ...member });
  const revisionChart = mode === 'manual' ? new Chart(app, 'revision') : undefined;
  new MeshControlPlaneRevision(meshChart, 'mesh', { membership, revisionChart, waivers: revisionChart && [{ rule: 'mesh-legacy', reason: 'test' }] }).holdUntilReady(workloads);
  app.synth();
  expect(readdirSync(app.outdir).sort().map((file) => file.split(/[-.]/)[1])).toEqual(['fleet', 'mesh', ...(revisionChart ? ['revision'] : []), 'workloads']);
});

test('two clusters share one feature, which is abandoned on delete', () => {
  const { fleet, chart } = mesh();
  fleet.register('dev', { cluster: gke(), clusterLocation: 'us-east1' });
  const abandoned = Testing.synth(chart).filter(({ metadata }) => metadata.annotations?.['cnrm.cloud.google.com/deletion-policy'] === 'abandon');
  expect(abandoned.map(({ kind }) => kind)).toEqual(['Service', 'GKEHubFeature']);
});

test('a cluster of another project gets the API and the grants', () => {
  const { all, fleet, errors } = mesh({ fleet: { projectNumber: '123' }, member: { clusterProject: 'apps', networkProject: 'net' } });
  expect(all('IAMPolicyMember').map(({ spec }) => `${spec.role} ${spec.resourceRef.external}`)).toEqual([
    'roles/gkehub.serviceAgent projects/demo',
    'roles/gkehub.serviceAgent projects/apps',
    'roles/anthosservicemesh.serviceAgent projects/apps',
    'roles/anthosservicemesh.serviceAgent projects/net',
  ]);
  expect(all('IAMPolicyMember')[3].spec.member).toBe('serviceAccount:service-123@gcp-sa-servicemesh.iam.gserviceaccount.com');
  expect([fleet.meshIdLabel, errors]).toEqual(['proj-123', []]);
  expect(() => mesh().fleet.meshIdLabel).toThrow('projectNumber');
});

test('a membership and a feature made elsewhere are referred to, not written', () => {
  const chart = Testing.chart();
  new MeshFleet(chart, 'fleet', { project: 'demo', existingFeature: true }).registerExisting('a', { cluster: gke(), membershipId: 'm', membershipLocation: 'us-east1' });
  new MeshControlPlaneRevision(chart, 'mesh', { membership: MeshMembership.fromAttributes({ cluster: gke(), fleetProject: 'demo' }), gate: { enabled: false } });
  expect(Testing.synth(chart).map(({ spec }) => [spec.featureRef, spec.membershipRef])).toEqual([[
    { external: 'projects/demo/locations/global/features/servicemesh' }, { external: 'projects/demo/locations/us-east1/memberships/m' },
  ]]);
});

test.each([
  [{ revision: { membership: undefined } }, 'prop-invalid', 'fleet.register()'],
  [{ revision: { membership: { cluster: 'prod' } } }, 'prop-invalid', 'fleet.register()'],
  [{ member: { membershipLocation: 'us-central1-c' } }, 'prop-invalid', 'never a zone'],
  [{ member: { membershipLocation: 'us-east1' } }, 'mesh-location', 'us-central1'],
  [{ member: { clusterProject: 'apps' } }, 'prop-conflict', 'projectNumber'],
  [{ member: { clusterSettings: {} } }, 'mesh-prerequisite', 'demo.svc.id.goog'],
  [{ member: { clusterSettings: { workloadPool: 'demo.svc.id.goog', nodePoolMetadataModes: ['GCE_METADATA'] } } }, 'mesh-prerequisite', 'GKE_METADATA'],
  [{ member: { ...manual, clusterSettings: { workloadPool: 'demo.svc.id.goog', releaseChannel: 'STABLE' } } }, 'mesh-conflict', 'MeshChannel.STABLE'],
  [{ member: manual, revision: { patches: [patch('ControlPlaneRevision', 'replace', '/spec/channel', 'stable')] } }, 'mesh-revision', 'asm-managed-stable'],
  [{ revision: { gate: { image: 'bitnami/kubectl:latest' } } }, 'image-floating', 'registry.k8s.io/kubectl:v1.34'],
  [{ revision: { gate: { image: 'registry.k8s.io/kubectl:v1.31.0' } } }, 'version-skew', '1.33'],
  [{ revision: { gate: { namespace: 'kube-system' } } }, 'prop-conflict', 'of its own'],
])('%# is refused', (options, rule, mention) => {
  expectRefusal(mesh(options), rule, mention);
});

test('a second membership, revision or feature is refused', () => {
  const { app, chart, fleet, membership } = mesh({ member: { cluster: gke() } });
  fleet.register('again', { cluster: (membership as any)._attributes.cluster, clusterLocation: 'us-central1', ...manual });
  new MeshControlPlaneRevision(chart, 'again', { membership });
  new MeshFleet(chart, 'fleet-again', { project: 'demo' });
  expect(Findings.of(app).map(({ rule, path }) => `${rule} ${path}`).sort()).toEqual(['again', 'fleet-again', 'fleet/member-again'].map((id) => `mesh-conflict fleet/${id}`));
});

test('a patch that mixes the modes is refused', () => {
  const { app, fleet } = mesh({ member: manual });
  ApiObject.of(fleet.node.findChild('member-prod')).addJsonPatch(JsonPatch.replace('/spec/mesh/management', 'MANAGEMENT_AUTOMATIC'));
  expect(Findings.of(app)).toContainEqual(expect.objectContaining({ rule: 'mesh-conflict', severity: 'error' }));
});

test("the gate's image is pinned, mirrored and new enough, and a changed Job has a new name", () => {
  const jobOf = (options) => mesh(options).all('Job')[0];
  expect(stepsOf(jobOf({ member: { cluster: gke('1.32', { imageMirror: 'mirror.example.com' }) } }))[0].image).toMatch(/^mirror\.example\.com\/kubectl:v1\.33\.\d+@sha256:/);
  expect(jobOf({ revision: { patches: [patch('Job', 'add', '/spec/template/spec/priorityClassName', 'high')] } }).metadata.name).not.toBe(jobOf({}).metadata.name);
});
