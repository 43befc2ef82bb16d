import { CloudControllerManager } from '../../../src';
import { dummyKeys } from '../fixtures/dummy-aws';
import { goBinary } from '../support/binaries';
import { ControlPlane } from '../support/control-plane';
import { Manifest } from '../support/kubectl';
import { Moto } from '../support/moto';
import { node, uninitializedControlPlaneNode } from '../support/nodes';
import { named, Objects } from '../support/objects';
import { RunningPod } from '../support/pod';
import { synthesize } from '../support/synthesize';
import { createWaitingPod } from '../support/waiting-pod';
import { Account, Instance, UNINITIALIZED, VERSION } from './account';

const CLUSTER_ID = 'de"mo\\n; one #two';

let moto: Moto;
let plane: ControlPlane;
let objects: Objects;
let instances: Record<string, Instance>;
let waiting: Manifest;
let controller: RunningPod;

beforeAll(async () => {
  moto = await Moto.start();
  plane = await ControlPlane.start({ version: VERSION, controllers: ['daemonset', 'root-ca-cert-publisher'], scheduler: true });
  objects = new Objects(plane);
  const account = await Account.create(moto, CLUSTER_ID);
  instances = { 'control-plane': await account.launch(), 'worker': await account.launch() };
  await objects.apply(uninitializedControlPlaneNode(instances['control-plane'].nodeName), node(instances.worker.nodeName, { taints: [UNINITIALIZED] }), dummyKeys('kube-system'));
  await plane.kubectl.run(['taint', 'node', instances.worker.nodeName, 'node.kubernetes.io/not-ready-']);
  waiting = await createWaitingPod(objects);

  await plane.kubectl.apply(synthesize((chart) => new CloudControllerManager(chart, 'ccm', account.props())));
  const pod = await plane.eventually(async () => {
    await objects.get(named('v1', 'ConfigMap', 'kube-root-ca.crt', 'kube-system'));
    const { items } = await plane.kubectl.get('pods', '--namespace=kube-system');
    expect(items).toMatchObject([{ spec: { nodeName: instances['control-plane'].nodeName } }]);
    return items[0];
  });
  controller = await RunningPod.start(objects, pod, goBinary('aws-cloud-controller-manager'));
});
afterAll(() => Promise.all([controller?.process.stop(), moto?.stop(), plane?.stop()]));

describe('the AWS cloud controller manager, started from our DaemonSet', () => {
  test.each(['control-plane', 'worker'])('gives the %s node its provider ID and takes the uninitialized taint off', (role) => controller.eventually(async () => {
    const { spec } = await objects.get(named('v1', 'Node', instances[role].nodeName));
    expect(spec.providerID).toBe(instances[role].providerId);
    expect(spec.taints ?? []).not.toContainEqual(UNINITIALIZED);
  }));

  test('lets a waiting pod be scheduled', () => controller.eventually(async () => {
    expect((await objects.get(waiting)).spec.nodeName).toBe(instances.worker.nodeName);
  }));

  test('reads back a cluster id with a quote, a backslash and comment signs', () => controller.eventually(() => {
    expect(controller.process.log).toContain(`ClusterID: ${CLUSTER_ID}\n`);
  }));

  test('answers our liveness probe', () => controller.eventually(() => controller.probe()));

  test('is refused nothing', () => {
    expect(controller.process.log).not.toMatch(/forbidden/i);
  });
});
