import { Component, ComponentKind, isControlPlane, ServedCluster } from '../../core/component';
import { Argument, CommandLine } from '../../core/flags/command-line';
import { COMMAND_LINE_API } from '../../core/flags/command-line-object';
import { Bundle } from '../../core/kube/bundle';
import { KubeObject, listAt, locate, Location } from '../../core/kube/object';
import { installerArgument } from './containers';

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
