import { DiscoveryForm, ProviderFacts } from '../../catalog/autoscaler-providers';
import { listOf } from '../../core/wording';
import { Fault } from './cloud';

/** The forms of `--node-group-auto-discovery` that find groups. */
export function workingForms({ discovery }: ProviderFacts): readonly DiscoveryForm[] {
  return typeof discovery === 'object' ? discovery.filter(({ needs }) => needs) : [];
}

/** How this provider is given its groups, as a fix. */
export function groupsAdvice(provider: ProviderFacts): string {
  const { nodes, groupsFrom } = provider;
  if (typeof nodes !== 'object') return `remove it; the groups come from ${groupsFrom}`;
  return `give ${listOf([`--nodes=${nodes.form}`, ...workingForms(provider).map(({ form }) => `--node-group-auto-discovery=${form}`)], 'or')}`;
}

/** `given` holds the known values of both flags, this one included. */
export function discoveryFault(spec: string, given: { nodes: readonly string[]; specs: readonly string[] }, provider: ProviderFacts, cloud: string): Fault | undefined {
  const { discovery } = provider;
  const fix = groupsAdvice(provider);
  const ignored = { why: `is ignored by ${cloud} in this release`, fix, harmless: true };
  if (discovery === 'fatal') return { why: `is refused by ${cloud}, so the autoscaler exits`, fix: `remove it, and ${fix}` };
  if (typeof discovery !== 'object') return ignored;

  const formOf = (text: string) => discovery.find(({ marker }) => text.includes(marker));
  const form = formOf(spec);
  // Beside a form that is never read, the other values are not read either.
  if (!form && given.specs.some((other) => formOf(other) && !formOf(other)?.needs)) return ignored;
  if (!form || form.needs?.some((pattern) => !new RegExp(pattern).test(spec))) {
    const forms = form ? [form] : workingForms(provider);
    return { why: `is not in the form that ${cloud} takes, so the autoscaler exits`, fix: `write ${listOf(forms.map((each) => each.form), 'or')}` };
  }
  const first = given.specs.map(formOf).find((other) => other !== undefined);
  if (first && first !== form) return { why: `mixes ${first.marker} and ${form.marker}, so the autoscaler exits`, fix: `write ${first.form} throughout` };
  if (!form.needs) return ignored;
  const { excludesNodes } = form;
  if (excludesNodes === undefined || !given.nodes.some((value) => new RegExp(excludesNodes).test(value))) return undefined;
  return { why: `cannot go with --nodes on ${cloud}, so the autoscaler exits`, fix: 'keep one of them' };
}
