import { readFileSync } from 'node:fs';
import { ClusterApiPlacement, ClusterAutoscaler, ClusterAutoscalerProps, RbacRule } from '../../../src';
import { Manifest } from '../support/kubectl';
import { named } from '../support/objects';
import { objectsIn, synthesize } from '../support/synthesize';
import { awsSite } from './aws-site';
import { Bench } from './bench';
import { clusterApiSite } from './cluster-api-site';
import { Site } from './site';

const RBAC = 'rbac.authorization.k8s.io';
const bench = new Bench();

beforeAll(() => bench.start());
afterAll(() => bench.stop());

function output(name: string, site: Site, more?: Partial<ClusterAutoscalerProps>) {
  let kubeconfigRules: RbacRule[] = [];
  const yaml = synthesize((chart) => ({ kubeconfigRules } = new ClusterAutoscaler(chart, 'autoscaler', bench.props(name, site, more))));
  return { manifests: objectsIn(yaml), kubeconfigRules };
}

async function expectGrowthWithNoRefusal(site: Site, manifests: Manifest[], group?: string) {
  const pod = await bench.run([...site.objects, ...manifests]);
  try {
    await pod.eventually(async () => expect(await site.hasGrown(group)).toBe(true));
    await pod.probe();
    expect(pod.process.log).not.toMatch(/forbidden/i);
  } finally {
    await pod.process.stop();
  }
}

/** A Secret with a kubeconfig whose user has these rules and no others. */
async function kubeconfigSecret(namespace: string, rules: RbacRule[]) {
  const { objects } = bench;
  const name = `${namespace}-remote`;
  const binding = { roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name }, subjects: [{ kind: 'ServiceAccount', name, namespace }] };
  await objects.apply(named('v1', 'ServiceAccount', name, namespace), { ...named(`${RBAC}/v1`, 'ClusterRole', name), rules }, { ...named(`${RBAC}/v1`, 'ClusterRoleBinding', name), ...binding });
  const value = JSON.stringify({
    'clusters': [{ name, cluster: { 'server': `https://127.0.0.1:${objects.plane.port}`, 'certificate-authority-data': readFileSync(objects.plane.caPath, 'base64') } }],
    'users': [{ name, user: { token: await objects.token(name, namespace) } }],
    'contexts': [{ name, context: { cluster: name, user: name } }],
    'current-context': name,
  });
  return { ...named('v1', 'Secret', 'kubeconfig', namespace), stringData: { value } };
}

describe('under our RBAC alone, an unschedulable pod makes a MachineDeployment grow', () => {
  test('with rights in every namespace', async () => {
    const name = await bench.newCluster();
    const site = clusterApiSite(bench.objects, name);

    await expectGrowthWithNoRefusal(site, output(name, site).manifests);
  });

  test("with rights in the cluster's namespace alone", async () => {
    const name = await bench.newCluster();
    const site = clusterApiSite(bench.objects, name, { namespace: name });
    const { manifests } = output(name, site);

    expect(JSON.stringify(manifests.filter(({ kind }) => kind === 'ClusterRole'))).not.toContain('cluster.x-k8s.io');
    await expectGrowthWithNoRefusal(site, manifests);
  });

  // One API server plays both clusters, but each identity has only its own share of the rights.
  test.each(['inManagementCluster', 'inWorkloadCluster'] as const)('placed %s, with kubeconfigRules for the other side', async (placement) => {
    const name = await bench.newCluster();
    const site = clusterApiSite(bench.objects, name, { namespace: name, placement: ClusterApiPlacement[placement]({ name: 'kubeconfig', key: 'value' }) });
    const { manifests, kubeconfigRules } = output(name, site);

    await expectGrowthWithNoRefusal(site, [await kubeconfigSecret(name, kubeconfigRules), ...manifests]);
  });

  test.each([
    'enable-dynamic-resource-allocation', 'enable-provisioning-requests', 'capacity-buffer-controller-enabled', 'capacity-buffer-pod-injection-enabled',
  ])('with --%s', async (flag) => {
    const name = await bench.newCluster();
    const site = clusterApiSite(bench.objects, name);

    await expectGrowthWithNoRefusal(site, output(name, site, { flags: { [flag]: true } }).manifests);
  });
});

describe('under our RBAC alone, an unschedulable pod makes an Auto Scaling group grow', () => {
  test.each([['by its name', false], ['by our default tags', true]])('found %s', async (_how, discover) => {
    const name = await bench.newCluster();
    const site = await awsSite(bench.moto, name, { discover });

    await expectGrowthWithNoRefusal(site, output(name, site).manifests);
  });

  // The groups are alike, and as an unescaped pattern "a.b" would match "a-b" too.
  test.each([['a.b', 'a-b'], ['a-b', 'a.b']])('%s, which has the higher priority, and not %s', async (preferred, other) => {
    const name = await bench.newCluster();
    const site = await awsSite(bench.moto, name, { groups: ['a.b', 'a-b'] });
    const priorities = [{ priority: 5, names: [`${name}-${other}`] }, { priority: 10, names: [`${name}-${preferred}`] }];

    await expectGrowthWithNoRefusal(site, output(name, site, { priorities }).manifests, preferred);
    expect(await site.hasGrown(other)).toBe(false);
  });
});
