import { defaultImage, Launch, launchOf } from '../../catalog/images';
import { Component, isControlPlane, ServedCluster, Workload } from '../../core/component';
import { Argument, CommandLine } from '../../core/flags/command-line';
import { ImageReference, splitImage } from '../../core/image-reference';
import { COMPONENT_ANNOTATION } from '../../core/kube/annotations';
import { Bundle } from '../../core/kube/bundle';
import { KubeObject, listAt, Location, namespaceOf, read, textAt, valueAt } from '../../core/kube/object';
import { releaseOfTag } from '../../core/version';
import { containersOf, templateOf, wordsOf, workloadAt } from './containers';
import { mayBeOurs, Provenance, recognise } from './recognition';
import { afterGoRunner, isOurProgram, isShell, programName, unwrap } from './wrappers';

export interface ImageFacts {
  readonly imageText: string;
  readonly image: ImageReference;
  readonly provenance: Provenance;
}

/** A component that runs in a container. */
export interface ContainerComponent extends Component, ImageFacts {
  readonly workload: Workload;
  /** How this very image is started; unset for someone's own build. */
  readonly launch?: Launch;
  /** The word that names the binary, after any wrapper; unset when the entrypoint is left to name it. */
  readonly program?: Argument;
}

export function findInWorkload(object: KubeObject, bundle: Bundle, cluster: ServedCluster): ContainerComponent[] {
  const template = templateOf(object);
  if (!template || isCopy(object, bundle)) return [];
  const containers = containersOf(template);
  const declaration = textAt(object, 'metadata', 'annotations', COMPONENT_ANNOTATION);
  if (declaration !== undefined && containers.length === 1) return [findInContainer(template, containers[0], declaration, bundle, cluster) ?? []].flat();
  const candidates = containers.map((container) => ({ container, found: findInContainer(template, container, undefined, bundle, cluster) }));
  if (declaration !== undefined && candidates.length > 0) {
    const declared = candidates.find(({ found }) => found) ?? candidates[0];
    declared.found = findInContainer(template, declared.container, declaration, bundle, cluster);
  }
  return candidates.flatMap(({ found }) => found ?? []);
}

/** A listing of a cluster has each workload again as its ReplicaSets and pods, those of past rollouts too. */
function isCopy(object: KubeObject, bundle: Bundle): boolean {
  return listAt(object, 'metadata', 'ownerReferences').some((reference) => {
    const owner = bundle.named(textAt(reference, 'kind') ?? '', textAt(reference, 'name'), namespaceOf(object));
    return (owner !== undefined && templateOf(owner) !== undefined) || (object.kind === 'ReplicaSet' && valueAt(object, 'spec', 'replicas') === 0);
  });
}

/** A Kustomize patch that sets the image: it has no command line, and not the selector that a whole workload needs. */
export function isImagePatch({ at }: ContainerComponent): boolean {
  return ['Deployment', 'DaemonSet', 'StatefulSet'].includes(String(at.object.kind))
    && [valueAt(at.object, 'spec', 'selector'), read(at, 'command'), read(at, 'args')].every((value) => value === undefined);
}

function findInContainer(template: Location, container: Location, declaration: string | undefined, bundle: Bundle, cluster: ServedCluster): ContainerComponent | undefined {
  const written = read(container, 'image');
  // A container with no image is a fragment, such as a Kustomize patch.
  if (written === undefined && declaration === undefined) return undefined;
  if (declaration === undefined && ![written, read(container, 'command'), read(container, 'args')].flat().some(mayBeOurs)) return undefined;
  const imageText = typeof written === 'object' ? '{{ … }}' : String(written ?? '');
  const image = splitImage(imageText);
  const workload = workloadAt(template, container);
  const [command, args] = [wordsOf(workload, 'command'), wordsOf(workload, 'args')];
  const [first] = unwrap([...command, ...args], workload.env);
  const recognised = recognise(image, programName(first), declaration);
  // An image may hold other programs too, such as a sidecar's.
  const runsAnother = command.length > 0 && !isShell(first) && !/^-|\s|\$|controller|autoscaler|manager|^kube/.test(programName(first)) && first !== undefined;
  if (!recognised || (runsAnother && declaration === undefined)) return undefined;

  const { kind, known, provenance } = recognised;
  const matching = known && matchingRelease(known.binary, cluster);
  const release = cluster.projected ? matching : recognised.release;
  const launch = known && release !== undefined && provenance !== 'other' ? launchOf(known.binary, release) : undefined;
  const { program, flags } = splitProgram(command, args, launch, workload.env);
  const factsRelease = release ?? matching;
  const facts = known && factsRelease !== undefined ? cluster.factsFor(known.binary, factsRelease) : undefined;
  const line = new CommandLine(flags, facts);
  return {
    kind,
    binary: known?.binary,
    release,
    title: [known?.binary ?? kind, release].filter(Boolean).join(' '),
    cloud: isControlPlane(kind) ? undefined : known?.cloud ?? line.text('cloud-provider'),
    facts: facts && release === undefined && (!isControlPlane(kind) || provenance === 'other') ? { ...facts, fit: 'neighbour' } : facts,
    line,
    at: container,
    workload,
    bundle,
    cluster,
    imageText,
    image,
    provenance,
    launch,
    program,
  };
}

/** The release that goes with the cluster, which is also the best guess where a tag names none. */
export function matchingRelease(binary: string, { version }: ServedCluster): string | undefined {
  return version && ((!isControlPlane(binary) && releaseOfTag(defaultImage(binary, version.minor)?.tag ?? '')) || version.release);
}

function splitProgram(command: readonly Argument[], args: readonly Argument[], launch: Launch | undefined, env: Workload['env']): { program?: Argument; flags: readonly Argument[] } {
  if (command.length > 0) {
    const [program, ...flags] = unwrap([...command, ...args], env);
    // A script in which the program could not be found may run it in any way.
    if (isShell(program)) return { program, flags: [{ text: '', unresolved: 'the script', at: program.at }] };
    return program?.text.startsWith('-') ? { flags: [program, ...flags] } : { program, flags };
  }
  const entrypointIsBinary = launch?.entrypoint !== undefined && launch.entrypoint === launch.path;
  const underGoRunner = launch?.entrypoint === undefined ? isOurProgram(afterGoRunner(args)[0]) : launch.entrypoint === '/go-runner';
  const words = underGoRunner ? afterGoRunner(args) : unwrap(args, env);
  if (entrypointIsBinary || words.length === 0 || words[0].text.startsWith('-')) return { flags: entrypointIsBinary ? args : words };
  return { program: words[0], flags: words.slice(1) };
}
