import { appliesTo, FlagValues } from '../../core/flags/flag-layers';
import { parseGoBool } from '../../core/flags/go-values';
import { Report } from '../../core/report';
import { KubeControllerManagerProps } from './props';

const isGatesFlag = (name: string) => /^(--)?feature[-_]gates$/.test(name);

export function withoutGates<Flags extends FlagValues>(flags: Flags): Flags {
  return Object.fromEntries(Object.entries(flags).filter(([name]) => !isGatesFlag(name))) as Flags;
}

/** The items of `--feature-gates`, merged gate by gate and sorted. A malformed one is kept, for the rules to report. */
export function mergeGates(props: KubeControllerManagerProps, defaults: Readonly<Record<string, boolean | undefined>>, release: string, report: Report): string[] {
  const chosen = new Map<string, { item: string; source?: string }>();
  const give = (item: string, source?: string) => {
    const [name, written] = item.split(/=(.*)/s).map((part) => part.trim());
    const value = parseGoBool(written ?? '');
    const normal = value === undefined ? item : `${name}=${value}`;
    const earlier = chosen.get(name);
    if (earlier?.source === undefined) {
      chosen.set(name, { item: normal, source });
    } else if (earlier.item !== normal) {
      report.error('prop-conflict', { message: `${earlier.source} has ${earlier.item}, and ${source} has ${normal}`, fix: 'set the gate once', subject: name });
    }
  };
  const giveAll = (gates: Readonly<Record<string, boolean | undefined>>, source?: string) =>
    Object.entries(gates).forEach(([name, value]) => value === undefined || give(`${name}=${value}`, source));
  const giveFlag = (flags: FlagValues, source: string) => Object.entries(flags)
    .flatMap(([name, value]) => (isGatesFlag(name) ? [value ?? []].flat().join(',').split(',') : []))
    .forEach((item) => item.trim() === '' || give(item, source));

  if (!props.omitFlags?.some(isGatesFlag)) giveAll(defaults);
  giveAll(props.featureGates ?? {}, 'featureGates');
  giveFlag(props.flags ?? {}, 'flags');
  props.versionedFlags?.forEach((entry, index) => appliesTo(entry, release, '', new Report()) && giveFlag(entry.flags, `versionedFlags[${index}]`));
  return [...chosen.keys()].sort().map((name) => chosen.get(name)?.item ?? '');
}

export function omittedBesidesGates(omitFlags: readonly string[] = []): string[] {
  return omitFlags.filter((name) => !isGatesFlag(name));
}
