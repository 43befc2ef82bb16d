import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { kubernetesBinary, toolBinary } from './binaries';
import { ADMIN_TOKEN, certificatePath, Credentials, writeCredentials, writeKubeconfig } from './credentials';
import { Daemon } from './daemon';
import { eventually } from './eventually';
import { Kubectl } from './kubectl';
import { freePorts } from './ports';

export interface ControlPlaneOptions {
  readonly version: string;
  /** Starts kube-controller-manager with these `--controllers`. */
  readonly controllers?: readonly string[];
  /** Starts kube-scheduler. */
  readonly scheduler?: boolean;
}

/** etcd and kube-apiserver on loopback, with RBAC and service-account tokens. */
export class ControlPlane {
  public static async start(options: ControlPlaneOptions): Promise<ControlPlane> {
    const [port, etcdPort, etcdPeerPort] = await freePorts(3);
    const plane = new ControlPlane(options.version, port);
    try {
      const credentials = await writeCredentials(plane.directory);
      writeKubeconfig(plane.kubeconfig, { port, caPath: plane.caPath, token: ADMIN_TOKEN });
      await plane.startApiServer(plane.startEtcd(etcdPort, etcdPeerPort), credentials);
      if (options.controllers) plane.startControllerManager(options.controllers, credentials);
      if (options.scheduler) plane.startClient('kube-scheduler', []);
      return plane;
    } catch (error) {
      await plane.discard();
      throw error;
    }
  }

  /** Scratch space, removed on stop. */
  public readonly directory = mkdtempSync(join(tmpdir(), 'control-plane-'));
  /** An administrator's. */
  public readonly kubeconfig = join(this.directory, 'kubeconfig');
  public readonly caPath = certificatePath(this.directory);
  public readonly kubectl = new Kubectl(this.kubeconfig);
  private readonly daemons: Daemon[] = [];

  private constructor(public readonly version: string, public readonly port: number) {}

  /** Polls a check. A failure shows the components' logs. */
  public eventually<T>(check: () => T | Promise<T>): Promise<T> {
    return eventually(check, { daemons: this.daemons });
  }

  /** Rejects, with its log, if a component had ended by itself. */
  public async stop(): Promise<void> {
    const crashes = this.daemons.filter((daemon) => !daemon.running).map((daemon) => daemon.report());
    await this.discard();
    if (crashes.length > 0) throw new Error(['The control plane did not last:', ...crashes].join('\n\n'));
  }

  private async discard(): Promise<void> {
    await Promise.all(this.daemons.splice(0).map((daemon) => daemon.stop()));
    rmSync(this.directory, { recursive: true, force: true });
  }

  private launch(binary: string, args: readonly string[]): void {
    this.daemons.push(new Daemon(binary, args, { cwd: this.directory }));
  }

  private startEtcd(clientPort: number, peerPort: number): string {
    const [client, peer] = [clientPort, peerPort].map((port) => `http://127.0.0.1:${port}`);
    this.launch(toolBinary('etcd'), [
      '--data-dir=etcd',
      `--listen-client-urls=${client}`,
      `--advertise-client-urls=${client}`,
      `--listen-peer-urls=${peer}`,
      `--initial-advertise-peer-urls=${peer}`,
      `--initial-cluster=default=${peer}`,
      '--unsafe-no-fsync',
    ]);
    return client;
  }

  private async startApiServer(etcdUrl: string, { certificate, key, tokenFile }: Credentials): Promise<void> {
    this.launch(kubernetesBinary('kube-apiserver', this.version), [
      `--etcd-servers=${etcdUrl}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      `--secure-port=${this.port}`,
      // The reconciler refuses a loopback address.
      '--endpoint-reconciler-type=none',
      `--tls-cert-file=${certificate}`,
      `--tls-private-key-file=${key}`,
      `--token-auth-file=${tokenFile}`,
      '--authorization-mode=RBAC',
      '--service-cluster-ip-range=10.0.0.0/24',
      '--service-account-issuer=https://issuer.invalid',
      `--service-account-key-file=${key}`,
      `--service-account-signing-key-file=${key}`,
    ]);
    await this.eventually(() => this.kubectl.run(['get', '--raw=/readyz']));
    // Readiness does not wait for the built-in namespaces.
    await this.eventually(() => this.kubectl.get('namespaces', 'kube-system', 'default'));
  }

  private startControllerManager(controllers: readonly string[], { certificate, key }: Credentials): void {
    this.startClient('kube-controller-manager', [
      `--controllers=${controllers.join(',')}`,
      `--root-ca-file=${certificate}`,
      `--service-account-private-key-file=${key}`,
      // The default is a system folder, which it would create.
      '--flex-volume-plugin-dir=flex',
    ]);
  }

  private startClient(name: string, args: readonly string[]): void {
    this.launch(kubernetesBinary(name, this.version), [`--kubeconfig=${this.kubeconfig}`, '--leader-elect=false', '--secure-port=0', ...args]);
  }
}
