import { mkdtempSync } from 'node:fs';
import { basename, join } from 'node:path';
import { toolBinary } from '../binaries';
import { ControlPlane } from '../control-plane';
import { writeKubeconfig } from '../credentials';
import { Daemon } from '../daemon';
import { Manifest } from '../kubectl';

const TOKEN_MOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

export interface ContainerRun {
  /** Who the API server takes the container for. */
  readonly user: string;
  readonly args: readonly string[];
  readonly exitCode: number;
  readonly log: string;
}

/** Runs the containers of a Job's pod one after another, with the real kubectl in place of their image. */
export class JobPod {
  public readonly runs: ContainerRun[] = [];
  /** Set once no container is left to run. */
  public phase?: 'Succeeded' | 'Failed';
  private readonly done: Promise<void>;
  private current?: Daemon;
  private killed = false;

  public constructor(private readonly plane: ControlPlane, private readonly pod: Manifest) {
    this.done = this.runContainers().finally(() => (this.phase ??= 'Failed'));
    // A failure is kept for kill().
    this.done.catch(() => {});
  }

  /** Rejects if the pod could not be run. */
  public async kill(): Promise<void> {
    this.killed = true;
    await this.current?.stop();
    await this.done;
  }

  private async runContainers(): Promise<void> {
    const { metadata, spec } = this.pod;
    if (spec.restartPolicy !== 'Never') throw new Error(`${metadata.name}: the stand-in kubelet restarts no containers`);
    const { stdout: token } = await this.plane.kubectl.run(['create', 'token', spec.serviceAccountName, `--namespace=${metadata.namespace}`]);
    for (const container of [...spec.initContainers ?? [], ...spec.containers]) {
      if (this.killed || await this.runContainer(container, token.trim()) !== 0) return;
    }
    this.phase = 'Succeeded';
  }

  private async runContainer({ name, command = ['kubectl'], args = [], volumeMounts = [] }: Manifest, token: string): Promise<number> {
    const [program, ...allArgs] = [...command, ...args];
    if (basename(program) !== 'kubectl') throw new Error(`${name} runs ${program}, and the image has kubectl alone`);
    if (!volumeMounts.some(({ mountPath }: Manifest) => mountPath === TOKEN_MOUNT)) throw new Error(`${name} has no service-account token`);

    // Containers share no discovery cache.
    const home = mkdtempSync(join(this.plane.directory, 'container-'));
    const kubeconfig = join(home, 'kubeconfig');
    writeKubeconfig(kubeconfig, { port: this.plane.port, caPath: this.plane.caPath, token });
    this.current = new Daemon(toolBinary('kubectl'), allArgs, { cwd: home, env: { KUBECONFIG: kubeconfig, HOME: home } });
    const exitCode = await this.current.exitCode();
    this.runs.push({ user: subjectOf(token), args: allArgs, exitCode, log: this.current.log });
    return exitCode;
  }
}

function subjectOf(token: string): string {
  return JSON.parse(Buffer.from(token.split('.')[1], 'base64url').toString()).sub;
}
