import { ClusterAutoscalerProps, TargetCluster } from '../../../src';
import { NO_METADATA } from '../fixtures/dummy-aws';
import { ControlPlane } from '../support/control-plane';
import { Manifest } from '../support/kubectl';
import { Moto } from '../support/moto';
import { node } from '../support/nodes';
import { named, Objects } from '../support/objects';
import { applyWithPod, RunningPod } from '../support/pod';
import { createWaitingPod } from '../support/waiting-pod';
import { DEFINITIONS } from './definitions';
import { Site } from './site';

/** The binary cannot say which release it is. */
const VERSION = '1.34.3';
const NODE = 'control-plane';
const FIRST_PORT = 20_000;

/** A control plane with one pod that no node takes, and moto. */
export class Bench {
  public moto!: Moto;
  public objects!: Objects;
  private readonly names: string[] = [];
  private readonly pods: RunningPod[] = [];

  public async start(): Promise<void> {
    this.moto = await Moto.start();
    const plane = await ControlPlane.start({ version: VERSION, scheduler: true });
    this.objects = new Objects(plane);
    await this.objects.apply(...DEFINITIONS, node(NODE, { taints: [{ key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' }] }));
    await plane.kubectl.run(['taint', 'node', NODE, 'node.kubernetes.io/not-ready-']);
    await plane.eventually(() => plane.kubectl.get(DEFINITIONS.map(({ metadata }) => metadata.name).join(',')));
    await createWaitingPod(this.objects);
  }

  public async stop(): Promise<void> {
    await Promise.all(this.pods.map(({ process }) => process.stop()));
    await Promise.all([this.moto?.stop(), this.objects?.plane.stop()]);
  }

  /** A name for a cluster, with a namespace of that name. */
  public async newCluster(): Promise<string> {
    const name = `cluster${this.names.length}`;
    this.names.push(name);
    await this.objects.apply(named('v1', 'Namespace', name));
    return name;
  }

  public props(name: string, { props }: Site, more: Partial<ClusterAutoscalerProps> = {}): ClusterAutoscalerProps {
    return {
      cluster: new TargetCluster({ name, kubernetesVersion: VERSION }),
      version: `v${VERSION}`,
      scanInterval: '1s',
      logLevel: 1,
      // All pods share one network.
      port: FIRST_PORT + this.names.indexOf(name),
      ...props,
      ...more,
      flags: { ...props.flags, ...more.flags },
      pod: { name, namespace: name, env: [NO_METADATA], ...props.pod },
    };
  }

  public async run(manifests: readonly Manifest[]): Promise<RunningPod> {
    const pod = await RunningPod.start(this.objects, await applyWithPod(this.objects, manifests, NODE), process.env.AUTOSCALER_BINARY!);
    this.pods.push(pod);
    return pod;
  }
}
