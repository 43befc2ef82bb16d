import { within } from '../core/version';

/** How a provider reads `--nodes`. A limit that is unset is one that it does not check. */
export interface NodesGrammar {
  /** The fields in order. The last names the group, and may hold colons unless `exact` is set. */
  readonly form: string;
  readonly exact?: boolean;
  readonly leastMin?: number;
  readonly leastMax?: number;
  /** Whether it insists on MIN <= MAX and on a name. */
  readonly ordered?: boolean;
  readonly id?: { readonly pattern: string; readonly is: string };
  /** Set when a bad value is only logged; otherwise the autoscaler exits. */
  readonly survives?: boolean;
  /** Set when not every repeat of the flag counts. */
  readonly reads?: 'first' | 'lastOfName';
  /** A pattern whose capture must be the same in every group's id. */
  readonly oneKind?: string;
  /** The name that stands for every pool. */
  readonly allPools?: string;
  readonly onlyAllPools?: boolean;
}

/** One form of `--node-group-auto-discovery`. A provider's forms cannot be mixed. */
export interface DiscoveryForm {
  /** The text by which a value is known to mean this form. */
  readonly marker: string;
  readonly form: string;
  /** Patterns that must all match; unset for a form that is let through but never read. */
  readonly needs?: readonly string[];
  /** A pattern for the `--nodes` values that cannot go with it. */
  readonly excludesNodes?: string;
}

/** What a provider does at start, as read in the source of each release. One that has a construct states only `pricing`. */
export interface ProviderFacts {
  readonly pricing: boolean;
  readonly nodes?: NodesGrammar | 'ignored';
  /** Where the groups come from, when flags do not name them. */
  readonly groupsFrom?: string;
  /** What happens when no flag gives a group; unset when it finds its own. */
  readonly withoutGroups?: 'exits' | 'idle';
  readonly discovery?: readonly DiscoveryForm[] | 'ignored' | 'fatal';
  readonly cloudConfig?: 'required' | 'optional' | 'ignored' | 'fatal';
  readonly needsClusterName?: boolean;
}

/** The first facts, then what each later release changed. Which releases have the provider is the binary catalog's to say. */
type History = readonly [ProviderFacts, ...(Partial<ProviderFacts> & { readonly from: string })[]];

function historyOf(name: string): History | undefined {
  const histories: Readonly<Record<string, History>> = require('./data/autoscaler-providers.json');
  return Object.hasOwn(histories, name) ? histories[name] : undefined;
}

export function providerFacts(name: string, release: string): ProviderFacts | undefined {
  const [first, ...changes] = historyOf(name) ?? [];
  return first && changes.filter(({ from }) => within(release, from)).reduce<ProviderFacts>((facts, change) => ({ ...facts, ...change }), first);
}

/** Whether this fact differs between releases, so that it is only as sure as the release is. */
export function variesByRelease(name: string, fact: keyof ProviderFacts): boolean {
  return historyOf(name)?.slice(1).some((change) => fact in change) ?? false;
}
