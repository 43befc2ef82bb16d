import { BinaryFacts } from '../binary-facts';
import { escapeReferences, expandReferences } from '../kube/env-references';
import { AddonProps, VersionedFlags } from '../props/addon-props';
import { Report } from '../report';
import { compareReleases, hasPatch, minorOf, parseKubernetesVersion } from '../version';
import { suggest } from '../wording';
import { CommandLine } from './command-line';
import { isScalar } from './flag-types';
import { formatGoList } from './go-values';

export type FlagValue = string | number | boolean | readonly string[];
export type FlagValues = Readonly<Record<string, FlagValue | undefined>>;

/** Flags that typed props stand for, under the prop's name. */
export type TypedFlags = Readonly<Record<string, FlagValues>>;

export interface ChosenFlag {
  readonly value: FlagValue;
  /** The prop that gave it; unset for one of our defaults. */
  readonly source?: string;
  /** Given by name, in `flags` or `versionedFlags`. */
  readonly untyped?: boolean;
}

type FlagProps = Pick<AddonProps, 'flags' | 'versionedFlags' | 'omitFlags' | 'logLevel' | 'pod'>;

export interface FlagLayers {
  readonly defaults: FlagValues;
  readonly typed: TypedFlags;
  readonly props: FlagProps;
  readonly release: string;
  readonly facts?: BinaryFacts;
}

/** Lays the user's flags over our defaults. Whatever the user gave twice is an error, not a contest. */
export function chooseFlags({ defaults, typed, props, release, facts }: FlagLayers, report: Report): Map<string, ChosenFlag> {
  const chosen = new Map<string, ChosenFlag>();
  const canonical = (name: string) => (facts?.underscores ? name.replace(/_/g, '-') : name).replace(/^--/, '');
  const give = (source: string, values: FlagValues, untyped?: boolean) => {
    for (const [written, value] of Object.entries(values)) {
      if (value === undefined) continue;
      const name = canonical(written);
      const earlier = chosen.get(name)?.source;
      if (earlier === undefined) chosen.set(name, { value, source, untyped });
      else report.error('prop-conflict', { message: `--${name} is set by both ${earlier} and ${source}`, fix: `remove it from ${source}`, subject: name });
    }
  };

  for (const [name, value] of Object.entries(defaults)) if (value !== undefined) chosen.set(name, { value });
  const ours = [...chosen.keys()];
  for (const [prop, values] of Object.entries({ ...typed, logLevel: { v: props.logLevel } })) give(prop, values);
  give('flags', props.flags ?? {}, true);
  props.versionedFlags?.forEach((entry, index) => {
    if (appliesTo(entry, release, `versionedFlags[${index}]`, report)) give(`versionedFlags[${index}]`, entry.flags, true);
  });

  for (const name of new Set(props.omitFlags?.map(canonical))) {
    const source = chosen.get(name)?.source;
    if (source !== undefined) {
      report.error('prop-conflict', { message: `--${name} is set by ${source} and is also in omitFlags`, fix: 'remove it from omitFlags', subject: name });
    } else if (!chosen.delete(name)) {
      const fix = suggest(name, ours, 'remove it from omitFlags');
      report.warning('flag-ineffective', { message: `omitFlags names --${name}, which is not one of our defaults here`, fix, subject: name });
    }
  }
  return new Map([...chosen].sort(([left], [right]) => (left < right ? -1 : 1)));
}

export function appliesTo({ minVersion, maxVersion }: VersionedFlags, release: string, path: string, report: Report): boolean {
  const [least, most] = [minVersion, maxVersion].map((bound) => (bound === undefined ? undefined : parseKubernetesVersion(bound)?.release));
  const compareTo = (version: string, bound: string) =>
    (hasPatch(bound) && hasPatch(version) && version.startsWith('1.') ? compareReleases(version, bound) : minorOf(version) - minorOf(bound));
  if (least !== undefined && most !== undefined && compareTo(least, most) > 0) {
    report.error('prop-conflict', { message: `${path} has minVersion ${minVersion} after maxVersion ${maxVersion}, so it never applies`, fix: 'swap them' });
  }
  return (least === undefined || compareTo(release, least) >= 0) && (most === undefined || compareTo(release, most) <= 0);
}

/** The texts that a value becomes: one for each time the flag is written. */
export function flagTexts(name: string, { value, source }: ChosenFlag, facts: BinaryFacts | undefined, report: Report): readonly string[] {
  if (typeof value !== 'object') return [String(value)];
  const type = facts?.flags.current.get(name)?.type;
  if (type === 'strings') return [formatGoList(value)];
  if (type !== undefined && isScalar(type) && value.length !== 1) {
    report.error('prop-invalid', {
      message: `${source} gives --${name} a list, but the flag keeps only one value`,
      fix: 'give one string, with commas if the flag takes them',
      subject: name,
    });
  }
  return value;
}

/** Our own `args` as the binary will read them, for the roles and probes that follow from them. */
export function readBack(args: readonly string[], { props, facts }: Pick<FlagLayers, 'props' | 'facts'>): CommandLine {
  const valueOf = (variable: string) => props.pod?.env?.find(({ name }) => name === variable)?.value as string | undefined;
  return new CommandLine(args.map((argument) => ({ text: expandReferences(argument, valueOf) })), facts);
}

/** A container's `args`. Only a flag given by name may refer to a variable, and only to one that the user sets. */
export function containerArguments(chosen: ReadonlyMap<string, ChosenFlag>, layers: Pick<FlagLayers, 'props' | 'facts'>, report: Report): string[] {
  const { env = [], envFrom = [] } = layers.props.pod ?? {};
  const isUsers = (variable: string) => envFrom.length > 0 || env.some((entry) => entry.name === variable);
  return [...chosen].flatMap(([name, flag]) =>
    flagTexts(name, flag, layers.facts, report).map((text) => `--${name}=${escapeReferences(text, flag.untyped ? isUsers : undefined)}`));
}
