import { defaultImage, Launch, launchOf } from '../../catalog/images';
import { Component, isControlPlane, ServedCluster, Workload } from '../../core/component';
import { Argument, CommandLine } from '../../core/flags/command-line';
import { ImageReference, splitImage } from '../../core/image-reference';
import { COMPONENT_ANNOTATION } from '../../core/kube/annotations';
import { Bundle } from '../../core/kube/bundle';
import { KubeObject, Location, read, textAt } from '../../core/kube/object';
import { releaseOfTag } from '../../core/version';
import { containersOf, templateOf, wordsOf, workloadAt } from './containers';
import { Provenance, recognise, Recognised } from './recognition';
import { afterGoRunner, programName, unwrap } from './wrappers';

/** A component that runs in a container, with what the image rules need. */
export interface ContainerComponent extends Component {
  readonly workload: Workload;
  readonly imageText: string;
  readonly image: ImageReference;
  readonly provenance: Provenance;
  /** How this very image is started; unset for someone's own build. */
  readonly launch?: Launch;
  /** The word that names the binary, after any wrapper; unset when the entrypoint is left to name it. */
  readonly program?: Argument;
}

export function findInWorkload(object: KubeObject, bundle: Bundle, cluster: ServedCluster): ContainerComponent[] {
  const template = templateOf(object);
  if (!template) return [];
  const containers = containersOf(template);
  const declaration = textAt(object, 'metadata', 'annotations', COMPONENT_ANNOTATION);
  const candidates = containers.map((container) => ({ container, found: findInContainer(template, container, undefined, bundle, cluster) }));
  if (declaration !== undefined && candidates.length > 0) {
    const declared = candidates.find(({ found }) => found) ?? candidates[0];
    declared.found = findInContainer(template, declared.container, declaration, bundle, cluster);
  }
  return candidates.flatMap(({ found }) => found ?? []);
}

function findInContainer(template: Location, container: Location, declaration: string | undefined, bundle: Bundle, cluster: ServedCluster): ContainerComponent | undefined {
  const written = read(container, 'image');
  // A container with no image is a fragment, such as a Kustomize patch.
  if (written === undefined && declaration === undefined) return undefined;
  const imageText = typeof written === 'object' ? '{{ … }}' : String(written ?? '');
  const image = splitImage(imageText);
  const workload = workloadAt(template, container);
  const [command, args] = [wordsOf(workload, 'command'), wordsOf(workload, 'args')];
  const recognised = recognise(image, programName(unwrap([...command, ...args])[0]), declaration);
  if (!recognised) return undefined;

  const { kind, known, release, provenance } = recognised;
  const launch = known && release !== undefined && provenance !== 'other' ? launchOf(known.binary, release) : undefined;
  const { program, flags } = splitProgram(command, args, launch);
  const factsRelease = release ?? standInRelease(recognised, cluster);
  const facts = known && factsRelease !== undefined ? cluster.factsFor(known.binary, factsRelease) : undefined;
  const line = new CommandLine(flags, facts);
  return {
    kind,
    binary: known?.binary,
    release,
    title: [known?.binary ?? kind, release].filter(Boolean).join(' '),
    cloud: isControlPlane(kind) ? undefined : known?.cloud ?? line.text('cloud-provider'),
    facts: facts && release === undefined && !isControlPlane(kind) ? { ...facts, fit: 'neighbour' } : facts,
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

/** With no release in the tag, the one that matches the cluster is the best guess. */
function standInRelease({ known }: Recognised, { version }: ServedCluster): string | undefined {
  if (known && isControlPlane(known.kind)) return version?.release;
  return known && version && (releaseOfTag(defaultImage(known.binary, version.minor)?.tag ?? '') ?? version.release);
}

function splitProgram(command: readonly Argument[], args: readonly Argument[], launch: Launch | undefined): { program?: Argument; flags: readonly Argument[] } {
  if (command.length > 0) {
    const [program, ...flags] = unwrap([...command, ...args]);
    return program?.text.startsWith('-') ? { flags: [program, ...flags] } : { program, flags };
  }
  const entrypointIsBinary = launch?.entrypoint !== undefined && launch.entrypoint === launch.path;
  const words = launch?.entrypoint === '/go-runner' ? afterGoRunner(args) : unwrap(args);
  if (entrypointIsBinary || words.length === 0 || words[0].text.startsWith('-')) return { flags: entrypointIsBinary ? args : words };
  return { program: words[0], flags: words.slice(1) };
}
