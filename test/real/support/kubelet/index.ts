import { ApiClient } from '../api-client';
import { ControlPlane } from '../control-plane';
import { Manifest } from '../kubectl';
import { Loop } from '../loop';
import { node } from '../nodes';
import { ContainerRun, JobPod } from './job-pod';

const NODE = 'only-node';
const POD_IP = '192.0.2.1';

/** Plays the kubelet of one ready node. It runs Jobs' pods, and calls every other pod ready. */
export class Kubelet {
  public static async start(plane: ControlPlane): Promise<Kubelet> {
    await plane.kubectl.apply([node(NODE, { labels: { 'node-role.kubernetes.io/control-plane': '' } })]);
    await plane.kubectl.run(['taint', 'node', NODE, 'node.kubernetes.io/not-ready-']);
    return new Kubelet(plane);
  }

  private readonly api: ApiClient;
  private readonly jobPods = new Map<string, JobPod>();
  private readonly loop = new Loop(() => this.syncPods());

  private constructor(private readonly plane: ControlPlane) {
    this.api = new ApiClient(plane);
  }

  /** The containers that have ended, pod by pod. */
  public get runs(): ContainerRun[] {
    return [...this.jobPods.values()].flatMap(({ runs }) => runs);
  }

  public async stop(): Promise<void> {
    await this.loop.stop().finally(() => Promise.all([...this.jobPods.values()].map((pod) => pod.kill())));
  }

  private async syncPods(): Promise<void> {
    for (const pod of await this.api.list(`/api/v1/pods?fieldSelector=spec.nodeName=${NODE}`)) {
      const { namespace, name, uid, deletionTimestamp } = pod.metadata;
      const path = `/api/v1/namespaces/${namespace}/pods/${name}`;
      if (deletionTimestamp) await this.jobPods.get(uid)?.kill();
      const phase = this.phaseOf(pod);
      if (phase !== pod.status.phase) await this.api.setStatus(path, statusOf(pod, phase));
      if (deletionTimestamp) await this.api.deleteAtOnce(path);
    }
  }

  private phaseOf(pod: Manifest): string {
    const { uid, ownerReferences, deletionTimestamp } = pod.metadata;
    if (ownerReferences?.[0].kind !== 'Job') return deletionTimestamp ? 'Succeeded' : 'Running';
    if (!this.jobPods.has(uid)) this.jobPods.set(uid, new JobPod(this.plane, pod));
    return this.jobPods.get(uid)!.phase ?? 'Pending';
  }
}

function statusOf({ spec }: Manifest, phase: string): object {
  const ready = phase === 'Running';
  const now = new Date().toISOString();
  const state = ready ? { running: { startedAt: now } } : { terminated: { exitCode: phase === 'Succeeded' ? 0 : 1, finishedAt: now } };
  const condition = (type: string, holds: boolean) => ({ type, status: holds ? 'True' : 'False', lastTransitionTime: now });
  return {
    phase,
    podIP: POD_IP,
    podIPs: [{ ip: POD_IP }],
    conditions: [condition('PodScheduled', true), condition('Initialized', true), condition('ContainersReady', ready), condition('Ready', ready)],
    containerStatuses: spec.containers.map(({ name, image }: Manifest) => ({ name, image, imageID: image, ready, restartCount: 0, state })),
  };
}
