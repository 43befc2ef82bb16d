import { ComponentKind } from '../../core/component';
import { Argument } from '../../core/flags/command-line';
import { Bundle } from '../../core/kube/bundle';
import { KubeObject, Location, read } from '../../core/kube/object';
import { hasPlaceholder } from '../../core/placeholder';
import { Report } from '../../core/report';
import { KubernetesVersion, parseKubernetesVersion } from '../../core/version';

export type Installer = 'kubeadm' | 'kind' | 'Cluster API' | 'kops';

/** A component that an installer runs from its own configuration. */
export interface Installed {
  readonly kind: ComponentKind;
  readonly args: readonly Argument[];
  readonly at: Location;
  /** Where it differs from the cluster's, as a machine group's may. */
  readonly version?: KubernetesVersion;
  /** Set when the flags may not apply, so that a fault in them is only a warning. */
  readonly conditional?: boolean;
  /** Set for the gates of a configuration file, which hold beside each set of flags for the same binary. */
  readonly sharedGates?: boolean;
  /** The catalog's name, for an add-on. */
  readonly binary?: string;
}

export interface PlacedObject {
  readonly object: KubeObject;
  readonly bundle: Bundle;
}

/** One cluster of the input, before any rule has run. */
export interface FoundCluster {
  readonly name: string;
  /** Unset for the objects that belong to no described cluster. */
  readonly installer?: Installer;
  version?: KubernetesVersion;
  readonly installed: Installed[];
  readonly objects: PlacedObject[];
  /** kubeadm's own documents, whose API version has to suit the release. */
  readonly kubeadmDocuments: KubeObject[];
  /** Set where something that we cannot look into brings a cloud controller manager. */
  installsController: boolean;
}

export function foundCluster(name: string, installer?: Installer, version?: KubernetesVersion): FoundCluster {
  return { name, installer, version, installed: [], objects: [], kubeadmDocuments: [], installsController: installer === 'kops' };
}

/** The version in a field. A placeholder or a label such as `stable` gives none, and the caller's option then holds. */
export function versionAt(at: Location, report: Report): KubernetesVersion | undefined {
  const value = read(at);
  if (typeof value === 'number') {
    report.about(at).error('installer-config', { message: `${at.path.at(-1)} is the number ${value}, and a number loses a trailing zero`, fix: 'put the version in quotes' });
  }
  if (typeof value !== 'string' || hasPlaceholder(value)) return undefined;
  return parseKubernetesVersion(value.replace(/^(stable|latest)-/, '').replace(/^https:.*\/(?=v1\.)|\/$/g, ''));
}

/** One gate may depend on another that is set in the other place, so a file's gates are judged with the flag's. */
export function withSharedGates(installed: readonly Installed[]): Installed[] {
  const setsGates = ({ args, sharedGates }: Installed) => !sharedGates && args.some(({ text }) => text.startsWith('--feature-gates='));
  const [files, flags] = [installed.filter(({ sharedGates }) => sharedGates), installed.filter(setsGates)];
  return installed
    .filter(({ kind, sharedGates }) => !sharedGates || !flags.some((other) => other.kind === kind))
    .map((each) => (setsGates(each) ? { ...each, args: [...files.flatMap(({ kind, args }) => (kind === each.kind ? args : [])), ...each.args] } : each));
}
