import { BinaryFacts } from '../../core/binary-facts';
import { chooseFlags, ChosenFlag, FlagValue, FlagValues } from '../../core/flags/flag-layers';
import { parseGoBool } from '../../core/flags/go-values';
import { hasPlaceholder } from '../../core/placeholder';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { mergeGates, omittedBesidesGates, withoutGates } from './gate-layers';
import { aksEngine, checkGracePeriod } from './profiles/aks-engine';
import { HARDENED } from './profiles/hardened';
import { ProfileLayers, UPSTREAM } from './profiles/layers';
import { KubeControllerManagerProps } from './props';
import { typedFlags } from './typed-flags';

/** Fixed over the user's over defaults, sorted by name. */
export function controllerManagerFlags(props: KubeControllerManagerProps, release: string, facts: BinaryFacts, report: Report): Map<string, ChosenFlag> {
  const made = props.profile?._choice;
  const profile = made?.kind === 'aksEngine' ? aksEngine(made.options, props.podCidrs, minorOf(release), report) : made?.kind === 'hardened' ? HARDENED : UPSTREAM;
  // What is ours follows the version; only the user's own flags are errors where the release lacks them.
  const inRelease = (flags: FlagValues) => Object.fromEntries(Object.entries(flags).filter(([name, value]) => value !== undefined && facts.flags.current.has(name)));
  const fixed = inRelease(profile.fixed);
  const typed = typedFlags(props, minorOf(release), String(fixed['cluster-cidr'] ?? props.podCidrs ?? props.flags?.['cluster-cidr'] ?? ''));

  const chosen = chooseFlags({
    defaults: { ...inRelease({ 'allocate-node-cidrs': props.podCidrs && true, ...profile.defaults }), ...fixed },
    typed: Object.fromEntries(Object.entries(typed).filter(([prop]) => !profile.consumes?.includes(prop))),
    props: {
      ...props,
      flags: withoutGates(props.flags ?? {}),
      versionedFlags: props.versionedFlags?.map((entry) => ({ ...entry, flags: withoutGates(entry.flags) })),
      omitFlags: omittedBesidesGates(props.omitFlags),
    },
    release,
    facts,
  }, report);
  for (const [name, value] of Object.entries(fixed)) enforce(name, value as FlagValue, chosen, profile, made?.kind, report);

  const grace = chosen.get('node-monitor-grace-period');
  if (made?.kind === 'aksEngine' && grace?.source !== undefined) checkGracePeriod(made.options, String(grace.value), report);

  const dualStack = ['cluster-cidr', 'service-cluster-ip-range'].some((name) => String(chosen.get(name)?.value).includes(','));
  const needsGate = dualStack && facts.gates?.current.get('IPv6DualStack')?.default === false;
  const gates = mergeGates(props, { ...profile.defaultGates, IPv6DualStack: needsGate || undefined }, release, report);
  if (gates.length > 0) chosen.set('feature-gates', { value: gates.join(','), source: 'featureGates' });
  return new Map([...chosen].sort(([left], [right]) => (left < right ? -1 : 1)));
}

function enforce(name: string, value: FlagValue, chosen: Map<string, ChosenFlag>, profile: ProfileLayers, profileName: string | undefined, report: Report): void {
  const given = chosen.get(name);
  const [wanted, actual] = [value, given?.value ?? ''].map((either) => [either].flat().join(','));
  const agrees = actual === wanted || (typeof value === 'boolean' && parseGoBool(actual) === value);
  if (given && (actual === profile.stricter?.[name] || hasPlaceholder(actual + wanted))) return;
  chosen.set(name, { value });
  if (given && agrees) return;
  report.error('profile-conflict', {
    message: `${given ? `${given.source} sets --${name}=${actual}` : `omitFlags has --${name}`}, but the ${profileName} profile fixes it at ${wanted}`,
    fix: 'remove it, or use the upstream profile and give the flags yourself',
    subject: name,
  });
}
