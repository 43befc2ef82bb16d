import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { Daemon } from '../daemon';
import { eventually } from '../eventually';
import { Manifest } from '../kubectl';
import { named, Objects } from '../objects';
import { environmentOf, expand } from './environment';
import { probeLiveness } from './probe';
import { mountedFiles } from './volumes';

const ENTER_ROOT = `
  root=$1 binary=$2 path=$3 mode=$4
  shift 4
  mount --bind "$root" "$root"
  mount --bind "$binary" "$root$path"
  [ "$mode" = rw ] || mount -o remount,bind,ro "$root"
  exec chroot "$root" "$@"`;

/** Does for one pod what a kubelet would, with a static binary in place of the image. The container's root holds that and its mounts alone. */
export class RunningPod {
  public static async start(objects: Objects, pod: Manifest, binary: string): Promise<RunningPod> {
    const [container, ...others] = [...pod.spec.containers, ...pod.spec.initContainers ?? []];
    if (others.length > 0) throw new Error('the pod runner runs one container');
    const env = await environmentOf(objects, pod, container);
    if (env.AWS_EC2_METADATA_DISABLED !== 'true') throw new Error('Refusing to start a pod that may ask for instance metadata: set AWS_EC2_METADATA_DISABLED in pod.env');
    const words = [...container.command, ...container.args ?? []].map((word) => expand(word, env));
    const program = posix.resolve('/', words[0]);

    const root = mkdtempSync(join(objects.plane.directory, 'pod-'));
    for (const [path, content] of [[program, ''], ...await mountedFiles(objects, pod, container)]) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
    const mode = container.securityContext?.readOnlyRootFilesystem ? 'ro' : 'rw';
    return new RunningPod(container, new Daemon('unshare', ['--mount', 'sh', '-ec', ENTER_ROOT, 'sh', root, binary, program, mode, ...words], { env }));
  }

  private constructor(private readonly container: Manifest, public readonly process: Daemon) {}

  public probe(): Promise<void> {
    return probeLiveness(this.container);
  }

  /** Polls a check. A failure shows the container's log. */
  public eventually<T>(check: () => T | Promise<T>): Promise<T> {
    return eventually(check, { daemons: [this.process] });
  }
}

/** Applies the objects, and stands in for the controllers that would make a pod of the workload among them. */
export async function applyWithPod(objects: Objects, manifests: readonly Manifest[], nodeName: string): Promise<Manifest> {
  const stored = await objects.apply(...manifests);
  const { metadata: { name, namespace }, spec: { template } } = stored.find(({ kind }) => kind === 'Deployment' || kind === 'DaemonSet');
  const authority = { ...named('v1', 'ConfigMap', 'kube-root-ca.crt', namespace), data: { 'ca.crt': readFileSync(objects.plane.caPath, 'utf8') } };
  const [, pod] = await objects.apply(authority, { apiVersion: 'v1', kind: 'Pod', metadata: { ...template.metadata, name, namespace }, spec: { ...template.spec, nodeName } });
  return pod;
}
