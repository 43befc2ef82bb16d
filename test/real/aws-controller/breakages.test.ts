import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { planCloudControllerManager } from '../../../src/addons/cloud-controller-manager/render';
import { dummyKeys } from '../fixtures/dummy-aws';
import { goBinary } from '../support/binaries';
import { expectRuleAndBinaryToAgree, timeSoundRun, titleOf, Trial } from '../support/breakage/trial';
import { ControlPlane } from '../support/control-plane';
import { Moto } from '../support/moto';
import { node } from '../support/nodes';
import { named, Objects } from '../support/objects';
import { applyWithPod, RunningPod } from '../support/pod';
import { Account, Instance, UNINITIALIZED, VERSION } from './account';
import { AWS_CONTROLLER_BREAKAGES } from './breakages';

// Making its own two keys would be most of each start.
const SERVING_FLAGS = { 'tls-cert-file': '/etc/serving/crt', 'tls-private-key-file': '/etc/serving/key', 'webhook-secure-port': 0 };
const SERVING_FILES = { volumes: [{ name: 'serving', secret: { secretName: 'serving' } }], volumeMounts: [{ name: 'serving', mountPath: '/etc/serving' }] };

let moto: Moto;
let plane: ControlPlane;
let objects: Objects;
let account: Account;
let instance: Instance;
let soundRunMs: number;
let trials = 0;

beforeAll(async () => {
  moto = await Moto.start();
  plane = await ControlPlane.start({ version: VERSION });
  objects = new Objects(plane);
  account = await Account.create(moto, 'demo');
  instance = await account.launch();
  const stringData = Object.fromEntries(['crt', 'key'].map((part) => [part, readFileSync(join(plane.directory, `server.${part}`), 'utf8')]));
  await objects.apply(dummyKeys('kube-system'), { ...named('v1', 'Secret', 'serving', 'kube-system'), stringData });
  soundRunMs = await timeSoundRun(trial());
});
afterAll(() => Promise.all([moto?.stop(), plane?.stop()]));

function trial({ aws, flags }: typeof AWS_CONTROLLER_BREAKAGES[number]['props'] = {}): Trial {
  const props = account.props(aws);
  const tainted = node(instance.nodeName, { taints: [UNINITIALIZED] });
  return {
    plan: planCloudControllerManager({ ...props, flags: { ...SERVING_FLAGS, ...flags }, pod: { ...props.pod, ...SERVING_FILES, name: `trial-${trials++}` } }),
    async start(manifests) {
      await objects.delete(named('coordination.k8s.io/v1', 'Lease', 'cloud-controller-manager', 'kube-system'));
      await objects.delete(tainted);
      await objects.apply(tainted);
      return RunningPod.start(objects, await applyWithPod(objects, manifests, instance.nodeName), goBinary('aws-cloud-controller-manager'));
    },
    workIsDone: async () => !(await objects.get(tainted)).spec.taints?.some(({ key }: typeof UNINITIALIZED) => key === UNINITIALIZED.key),
  };
}

describe('on the AWS cloud controller manager', () => {
  test.each(AWS_CONTROLLER_BREAKAGES.map((row) => [titleOf(row), row] as const))('%s', (_title, row) => expectRuleAndBinaryToAgree(trial(row.props), row, () => sleep(soundRunMs)));
});
