import { KUBERNETES_VERSIONS } from './binaries';
import { ControlPlane } from './control-plane';
import { Cloud } from './google/cloud';
import { ConfigConnector } from './google/config-connector';
import { serveCloud } from './google/endpoint';
import { MeshController } from './google/mesh-controller';
import { Kubelet } from './kubelet';
import { Stack } from './pulumi/stack';
import { installStandIns } from './stand-ins';

// Those that Pulumi's waits for creation and deletion rely on.
const CONTROLLERS = ['daemonset', 'deployment', 'replicaset', 'job', 'endpoint', 'serviceaccount', 'namespace', 'garbagecollector'];

export interface GoogleClusterOptions {
  /** How long after the feature membership Google installs the definition of ControlPlaneRevision. */
  readonly definitionDelayMs?: number;
  readonly configConnector?: boolean;
}

export interface GoogleCluster {
  readonly plane: ControlPlane;
  readonly kubelet: Kubelet;
  readonly cloud: Cloud;
  readonly meshController: MeshController;
  readonly stackOf: (program: string) => Stack;
}

/** Gives a test a control plane and a Google Cloud of its own, so that slow tests can run at the same time. */
export async function withGoogleCluster(options: GoogleClusterOptions, test: (cluster: GoogleCluster) => Promise<void>): Promise<void> {
  const started: { stop(): Promise<void> }[] = [];
  const failures: unknown[] = [];
  const own = <T extends (typeof started)[number]>(part: T) => (started.unshift(part), part);
  try {
    const plane = own(await ControlPlane.start({ version: KUBERNETES_VERSIONS[0], controllers: CONTROLLERS, scheduler: true }));
    const kubelet = own(await Kubelet.start(plane));
    const cloud = new Cloud();
    const { url } = own(await serveCloud(cloud));
    const meshController = own(new MeshController(plane, cloud, options.definitionDelayMs ?? 0));
    if (options.configConnector) {
      await installStandIns(plane);
      own(new ConfigConnector(plane, cloud));
    }
    await test({ plane, kubelet, cloud, meshController, stackOf: (program) => new Stack(plane, url, program) });
  } catch (error) {
    failures.push(error);
  }
  for (const part of started) await part.stop().catch((error) => failures.push(error));
  // A stand-in that broke is often why the test failed, so both are shown.
  if (failures.length > 0) throw failures.length === 1 ? failures[0] : new Error(failures.join('\n\n'));
}
