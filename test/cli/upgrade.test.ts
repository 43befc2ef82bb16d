import { command, documents, fileOf } from './command';
import { autoscaler, AUTOSCALER, clusterApi, grant, kubeadm, pod } from './manifests';
import { ClusterUpgrade } from '../../src/check/upgrade';

const CLUSTER = kubeadm('v1beta3', 'ClusterConfiguration', {
  clusterName: 'prod',
  kubernetesVersion: 'v1.31.4',
  apiServer: { extraArgs: { 'cloud-provider': 'external' } },
  scheduler: { extraArgs: { 'port': '0', 'feature-gates': 'InPlacePodVerticalScaling=true' } },
});
const SCALER = [autoscaler('v1.32.7', '--max-empty-bulk-delete=5'), ...grant('', 'apps', 'batch', 'policy', 'storage.k8s.io', 'coordination.k8s.io')];

const upgrade = (objects: object[], ...options: string[]) => command(['upgrade', '-', ...options], documents(...objects));
async function plan(objects: object[], ...options: string[]): Promise<ClusterUpgrade[]> {
  return JSON.parse((await upgrade(objects, ...options, '--format', 'json')).stdout).clusters;
}

test('a break is listed once, at its minor, apart from what is broken today', async () => {
  expect(await plan([CLUSTER], '--to', '1.35')).toMatchObject([{ cluster: 'prod', from: '1.31.4', errorsToday: 1, breaks: [{ at: '1.33', rule: 'flag-removed', subject: 'cloud-provider' }] }]);
});

test('the status is 1 only when something breaks', async () => {
  expect((await upgrade([CLUSTER], '--to', '1.32')).status).toBe(0);
  expect((await upgrade([CLUSTER], '--to', '1.33')).status).toBe(1);
});

test('gates whose default changes are listed, and those set here are marked', async () => {
  const [{ gates }] = await plan([CLUSTER], '--to', '1.33');
  expect(gates).toContainEqual({ gate: 'InPlacePodVerticalScaling', at: '1.33', default: true, setHere: true });
  expect(gates).toContainEqual({ gate: 'UserNamespacesSupport', at: '1.33', default: true, setHere: false });
});

test('an add-on gets its image, its replaced flag and its new permissions', async () => {
  const [{ breaks, images, rbac }] = await plan(SCALER, '--from', '1.32', '--to', '1.35');
  expect(breaks).toMatchObject([{ at: '1.33', subject: 'max-empty-bulk-delete', fix: expect.stringContaining('--max-scale-down-parallelism') }]);
  expect(images).toMatchObject([{ from: `${AUTOSCALER}:v1.32.7`, to: expect.stringMatching(`^${AUTOSCALER}:v1\\.35\\.\\d+@sha256:`) }]);
  expect(rbac.map(({ at, subject }) => `${at} ${subject}`).sort()).toEqual(['1.35 deviceclasses', '1.35 resourceclaims', '1.35 resourceslices']);
});

test('a mirror stays the source of its image', async () => {
  const mirrored = pod({ image: 'mirror.example.com/autoscaling/cluster-autoscaler:v1.33.0', command: ['/cluster-autoscaler', '--cloud-provider=clusterapi'] });
  expect((await plan([mirrored], '--from', '1.33', '--to', '1.34'))[0].images[0].to).toMatch(/^mirror\.example\.com\/autoscaling\/cluster-autoscaler:v1\.34\./);
});

test("the control plane's images move to one release", async () => {
  const pods = ['kube-controller-manager', 'kube-scheduler'].map((name) => pod({ image: `registry.k8s.io/${name}:v1.33.4`, command: [name] }));
  const [manager, scheduler] = (await plan(pods, '--from', '1.33', '--to', '1.34'))[0].images.map(({ to }) => to?.split('@')[0]);
  expect(scheduler).toMatch(/^registry\.k8s\.io\/kube-scheduler:v1\.34\./);
  expect(scheduler).toBe(manager?.replace('controller-manager', 'scheduler'));
});

test('each cluster starts from its own version', async () => {
  const config = { clusterConfiguration: { apiServer: { extraArgs: { 'cloud-provider': 'external' } } } };
  expect(await plan([...clusterApi('a', 'v1.32.3', config), ...clusterApi('b', 'v1.33.4', {})], '--to', '1.34'))
    .toMatchObject([{ cluster: 'a', from: '1.32.3', breaks: [{ at: '1.33' }] }, { cluster: 'b', from: '1.33.4', breaks: [] }]);
});

test("the end of kubeadm's API version is a break", async () => {
  expect((await plan([kubeadm('v1beta2', 'ClusterConfiguration', { kubernetesVersion: 'v1.25.3' })], '--to', '1.29'))[0].breaks).toMatchObject([{ at: '1.27', subject: 'apiVersion' }]);
});

test('a waived break is left out', async () => {
  const waivers = fileOf('{ formatVersion: 1, waivers: [{ rule: flag-removed, reason: Patched }] }');
  expect(await plan([CLUSTER], '--to', '1.33', '--waivers', waivers)).toMatchObject([{ breaks: [], errorsToday: 0 }]);
});

test('text and markdown have every section', async () => {
  const options = ['--from', '1.32', '--to', '1.35'];
  expect((await upgrade(SCALER, ...options)).stdout).toMatch(/1\.32 to 1\.35\n1 break.*3 permissions.*At 1\.33: error\[flag-removed\].*Images to move to.*RBAC to add.*Feature gates/s);
  const { stdout } = await upgrade(SCALER, ...options, '--format', 'markdown');
  expect(stdout.match(/^### .*/gm)).toEqual(expect.arrayContaining(['### What breaks', '### Images to move to', '### RBAC to add', '### Feature gates whose default changes']));
  expect(stdout).toMatch(/^\| 1\.33 \| \\<stdin\\>:\d+ \| --max-empty-bulk-delete was removed[^|]*\|[^|]*\|$/m);
});

test.each([
  ['no version to start from', SCALER, 'give --from'],
  ['a cluster that is past the target', [CLUSTER], 'later than 1.30'],
])('%s stops the command', async (_, objects, cause) => {
  expect(await upgrade(objects, '--to', '1.30')).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
