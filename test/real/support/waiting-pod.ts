import { Manifest } from './kubectl';
import { named, Objects } from './objects';

/** Makes a pod that tolerates nothing, and waits until the scheduler has found no node for it. */
export async function createWaitingPod(objects: Objects): Promise<Manifest> {
  const containers = [{ name: 'app', image: 'app.invalid/app:1', resources: { requests: { cpu: '1' } } }];
  const pod = { ...named('v1', 'Pod', 'waiting', 'default'), spec: { containers } };
  await objects.apply(named('v1', 'ServiceAccount', 'default', 'default'), pod);
  await objects.plane.eventually(async () => expect((await objects.get(pod)).status.conditions).toMatchObject([{ reason: 'Unschedulable' }]));
  return pod;
}
