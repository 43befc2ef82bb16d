import { CloudPermissions } from '../../core/credentials/cloud-permissions';
import { CommandLine } from '../../core/flags/command-line';
import { FlagValues } from '../../core/flags/flag-layers';
import { PodParts } from '../../core/kube/pod-parts';
import { Shape } from '../../core/props/shape';
import { Report } from '../../core/report';

export interface CloudContext {
  readonly clusterName: string;
  readonly release: string;
  readonly report: Report;
}

/** A group as `--nodes` names it. */
export interface StaticGroup {
  readonly minSize: number;
  readonly maxSize: number;
  readonly id: string;
  /** The group's name in its cloud. */
  readonly name: string;
  /** The kops instance group that it comes from. */
  readonly alias?: string;
}

export interface CloudSetup {
  readonly groups?: readonly StaticGroup[];
  readonly discovery?: readonly string[];
  readonly flags?: FlagValues;
  readonly parts?: PodParts;
  /** The contents of a file for `--cloud-config`. */
  readonly config?: string;
  /** Whether the pods run outside the cluster that they scale. */
  readonly remote?: boolean;
}

/** Something wrong with a `--nodes` or discovery value. */
export interface Fault {
  readonly why: string;
  readonly fix: string;
  /** Set when the autoscaler works all the same. */
  readonly harmless?: boolean;
}

/** Everything that one cloud's provider does differently. */
export interface CloudDefinition<Options> {
  readonly shape: Shape;
  setUp(options: Options, context: CloudContext): CloudSetup;
  /** A pattern for the id of the group with this escaped name, and no other. */
  idPattern(escapedName: string): string;
  groupFault(id: string, release: string): Fault | undefined;
  discoveryFault(spec: string, release: string): Fault | undefined;
  cloudPermissions(line: CommandLine, release: string): CloudPermissions;
}

export function escapePattern(text: string): string {
  return text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&');
}

/** The `key=value` pairs after `prefix:`, when the value has exactly that form. */
export function discoveryPairs(spec: string, prefix: string): [key: string, value: string][] | undefined {
  const [given, list, ...rest] = spec.split(':');
  if (given !== prefix || list === undefined || rest.length > 0) return undefined;
  const pairs = list.split(',').filter((item) => item !== '' || prefix !== 'clusterapi').map((item) => item.split('='));
  return pairs.every((pair): pair is [string, string] => pair.length === 2) ? pairs : undefined;
}

export function straySpaceFault(keys: readonly string[]): Fault | undefined {
  const spaced = keys.find((key) => key !== key.trim());
  if (spaced === undefined) return undefined;
  return { why: `has a space that becomes part of the key "${spaced}", so it matches no group`, fix: 'remove the space' };
}
