import { CloudControllerManager, CloudProvider, TargetCluster } from '../../src';
import { CLOUDS, WORKLOAD_FORMS } from './fixtures/cloud-providers';
import { KUBERNETES_VERSIONS } from './support/binaries';
import { ControlPlane } from './support/control-plane';
import { Manifest } from './support/kubectl';
import { uninitializedControlPlaneNode, uninitializedWorkerNode } from './support/nodes';
import { objectsIn, synthesize } from './support/synthesize';

// Without the node lifecycle controller, which would swap the taints of nodes that send no heartbeat.
const CONTROLLERS = ['daemonset', 'deployment', 'replicaset'];

describe.each(KUBERNETES_VERSIONS)('on %s, with nodes that are uninitialized and not ready', (version) => {
  let plane: ControlPlane;

  beforeAll(async () => {
    plane = await ControlPlane.start({ version, controllers: CONTROLLERS, scheduler: true });
    await plane.kubectl.apply([uninitializedControlPlaneNode('control-plane'), uninitializedWorkerNode('worker')]);
  });
  afterAll(() => plane?.stop());

  // With no kubelet, pods never go away, so each test has names of its own.
  function manifests(name: string, cloudProvider: CloudProvider, form = {}) {
    const cluster = new TargetCluster({ name: 'demo', kubernetesVersion: version });
    const nodeManager = cloudProvider === CLOUDS.azure ? { pod: { name: `${name}-node` } } : undefined;
    return synthesize((chart) => new CloudControllerManager(chart, 'ccm', { cluster, cloudProvider, pod: { name, ...form }, nodeManager }));
  }

  function withoutTolerations(yaml: string) {
    const objects = objectsIn(yaml);
    for (const { spec } of objects) delete spec?.template?.spec.tolerations;
    return objects;
  }

  async function podsOf(name: string): Promise<Manifest[]> {
    return (await plane.kubectl.get('pods', '--namespace=kube-system', `--selector=app.kubernetes.io/name=${name}`)).items;
  }

  function expectBound(name: string, nodes: string[]) {
    return plane.eventually(async () => expect((await podsOf(name)).map(({ spec }) => spec.nodeName).sort()).toEqual(nodes));
  }

  async function expectNoPodWanted(name: string) {
    await plane.eventually(async () => {
      const { status } = await plane.kubectl.get('daemonset', name, '--namespace=kube-system');
      expect(status).toMatchObject({ observedGeneration: 1, desiredNumberScheduled: 0 });
    });
    expect(await podsOf(name)).toEqual([]);
  }

  function expectRefusedForTaints(name: string) {
    const refusal = { type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message: expect.stringContaining('untolerated taint') };
    return plane.eventually(async () => expect(await podsOf(name)).toMatchObject([{ status: { conditions: [refusal] } }]));
  }

  describe.each(Object.entries(CLOUDS))('the %s cloud controller manager', (cloud, provider) => {
    test.each(Object.entries(WORKLOAD_FORMS))('is bound to the control-plane node as a %s', async (kind, form) => {
      const name = `${cloud}-${kind.toLowerCase()}`;
      await plane.kubectl.apply(manifests(name, provider, form));

      await expectBound(name, ['control-plane']);
    });

    test('gets no pod as a DaemonSet without our tolerations', async () => {
      const name = `${cloud}-intolerant-daemonset`;
      await plane.kubectl.apply(withoutTolerations(manifests(name, provider)));

      await expectNoPodWanted(name);
    });

    test('stays unbound as a Deployment without our tolerations', async () => {
      const name = `${cloud}-intolerant-deployment`;
      await plane.kubectl.apply(withoutTolerations(manifests(name, provider, WORKLOAD_FORMS.Deployment)));

      await expectRefusedForTaints(name);
    });
  });

  describe('the azure node manager', () => {
    test('is bound to every node', async () => {
      await plane.kubectl.apply(manifests('tolerant', CLOUDS.azure));

      await expectBound('tolerant-node', ['control-plane', 'worker']);
    });

    test('gets no pod without our tolerations', async () => {
      await plane.kubectl.apply(withoutTolerations(manifests('intolerant', CLOUDS.azure)));

      await expectNoPodWanted('intolerant-node');
    });
  });

  test('the nodes are still uninitialized and not ready', async () => {
    const { items } = await plane.kubectl.get('nodes');

    expect(items).toHaveLength(2);
    for (const { spec, status } of items) {
      expect(spec.taints).toEqual(expect.arrayContaining([
        { key: 'node.cloudprovider.kubernetes.io/uninitialized', value: 'true', effect: 'NoSchedule' },
        { key: 'node.kubernetes.io/not-ready', effect: 'NoSchedule' },
      ]));
      expect(status.conditions).toMatchObject([{ type: 'Ready', status: 'False' }]);
    }
  });
});
