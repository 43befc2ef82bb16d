import { Component, ComponentKind, isControlPlane, ServedCluster } from '../../core/component';
import { Argument, CommandLine } from '../../core/flags/command-line';
import { COMMAND_LINE_API } from '../../core/flags/command-line-object';
import { splitImage } from '../../core/image-reference';
import { Bundle } from '../../core/kube/bundle';
import { KubeObject, listAt, locate, Location, read, textAt } from '../../core/kube/object';
import { releaseOfTag } from '../../core/version';
import { Installed } from '../clusters/found-cluster';
import { installerArgument } from './containers';
import { provenanceOf } from './recognition';
import { ImageFacts, matchingRelease } from './workloads';

const NO_OBJECTS = new Bundle([]);

/** One of Kubernetes' own binaries at the cluster's version, given by its flags and not by a container. */
export function componentOfFlags(kind: ComponentKind, args: readonly Argument[], at: Location, cluster: ServedCluster, partial: boolean): Component {
  const release = cluster.version?.release;
  const facts = release === undefined ? undefined : cluster.factsFor(kind, release);
  return { kind, binary: kind, release, title: [kind, release].filter(Boolean).join(' '), facts, line: new CommandLine(args, facts), partial, at, bundle: NO_OBJECTS, cluster };
}

export function findInCommandLineObject(object: KubeObject, cluster: ServedCluster): Component[] {
  const kind = String(object.kind);
  if (object.apiVersion !== COMMAND_LINE_API || !isControlPlane(kind)) return [];
  const args = listAt(object, 'args').map((text, index) => installerArgument(String(text), locate(object, 'args', index)));
  return [componentOfFlags(kind, args, locate(object), cluster, false)];
}

export function installedComponent({ kind, args, at, version, binary }: Installed, cluster: ServedCluster): Component & Partial<ImageFacts> {
  if (isControlPlane(kind)) return componentOfFlags(kind, args, at, version && !cluster.projected ? { ...cluster, version } : cluster, true);

  // kops' own add-ons. Without an image in the spec, kops chooses the release.
  const imageText = textAt(read(at), 'image');
  const image = imageText === undefined ? undefined : splitImage(imageText);
  const matching = binary === undefined ? undefined : matchingRelease(binary, cluster);
  const release = image && (cluster.projected ? matching : releaseOfTag(image.tag ?? ''));
  const factsRelease = release ?? matching;
  const facts = binary === undefined || factsRelease === undefined ? undefined : cluster.factsFor(binary, factsRelease);
  return {
    kind,
    binary,
    release,
    title: [binary ?? kind, release].filter(Boolean).join(' '),
    cloud: kind === 'cloud-controller-manager' ? binary?.split('-')[0] : undefined,
    facts,
    line: new CommandLine(args, facts),
    partial: true,
    at,
    bundle: NO_OBJECTS,
    cluster,
    image,
    imageText,
    provenance: binary === undefined || !image ? 'other' : provenanceOf(binary, image.repository),
  };
}
