import { ProviderFacts, providerFacts, variesByRelease } from '../../catalog/autoscaler-providers';
import { Component } from '../../core/component';
import { Flag } from '../../core/flags/command-line';
import { Report } from '../../core/report';
import { quote } from '../../core/wording';
import { Fault } from './cloud';
import { discoveryFault, groupsAdvice, workingForms } from './provider-discovery';
import { nodesFaults } from './provider-nodes';

const DISCOVERY = 'node-group-auto-discovery';

/** Unset for a provider that the release does not have, which is reported on its own. */
export function providerOf({ cloud, facts }: Component, release: string): ProviderFacts | undefined {
  return cloud !== undefined && facts?.providers.current.has(cloud) ? providerFacts(cloud, release) : undefined;
}

/** The rules for a provider that has no construct, and so is known only from the catalog. */
export function checkOtherProvider(component: Component, release: string, report: Report): void {
  const provider = providerOf(component, release);
  if (!provider) return;
  checkValues(component, provider, report);
  checkMissingGroups(component, provider, report);
  checkSettings(component, provider, report);
}

/** A fact that changed between releases is only a guess when the release is one. */
function isSure({ cloud = '', facts }: Component, fact: keyof ProviderFacts): boolean {
  return facts?.fit === 'exact' || facts?.fit === 'sameMinor' || !variesByRelease(cloud, fact);
}

const valueOf = ({ value, unresolved }: Flag) => (unresolved === undefined ? value : undefined);
const knownValues = (flags: readonly Flag[]) => flags.map(valueOf).filter((value) => value !== undefined);

function checkValues(component: Component, provider: ProviderFacts, report: Report): void {
  const { line, cloud = '' } = component;
  const raise = (fact: keyof ProviderFacts, flag: Flag, fault: Fault | undefined) => {
    if (!fault || flag.unresolved !== undefined) return;
    const problem = { message: `--${flag.name}=${quote(flag.value)} ${fault.why}`, fix: fault.fix, subject: flag.name, at: flag.at };
    report.errorIf(!fault.harmless && isSure(component, fact), fault.harmless ? 'flag-ineffective' : 'node-group-invalid', problem);
  };

  const [nodes, discoveries] = [line.all('nodes'), line.all(DISCOVERY)];
  const faults = typeof provider.nodes === 'object'
    ? nodesFaults(nodes.map(valueOf), provider.nodes, cloud, line.unknowns.length > 0)
    : nodes.map(() => ({ why: `is ignored by ${cloud} in this release`, fix: groupsAdvice(provider), harmless: true }));
  nodes.forEach((flag, index) => raise('nodes', flag, faults[index]));

  const given = { nodes: knownValues(nodes), specs: knownValues(discoveries) };
  for (const flag of discoveries) raise('discovery', flag, discoveryFault(flag.value, given, provider, cloud));
}

function checkMissingGroups(component: Component, provider: ProviderFacts, report: Report): void {
  const { line, title, cloud, workload } = component;
  if (!provider.withoutGroups || !workload || line.has('nodes') || line.unknowns.length > 0) return;
  const specs = line.all(DISCOVERY).map(valueOf);
  const unread = typeof provider.discovery === 'object' ? provider.discovery.filter(({ needs }) => !needs) : [];
  // A value that is refused has its own finding.
  const counts = (spec: string | undefined) => provider.discovery !== 'ignored' && !unread.some(({ marker }) => spec?.includes(marker));
  if (specs.some(counts)) return;
  const lacking = workingForms(provider).length > 0 ? `no --nodes and no --${DISCOVERY} that it reads` : 'no --nodes';
  report.errorIf(specs.length === 0 || isSure(component, 'discovery'), 'node-group-missing', {
    message: `${title} has ${lacking}, so on ${cloud} it ${provider.withoutGroups === 'exits' ? 'exits' : 'scales nothing'}`,
    fix: groupsAdvice(provider),
    subject: 'nodes',
  });
}

function checkSettings(component: Component, { cloudConfig, needsClusterName }: ProviderFacts, report: Report): void {
  const { line, title, cloud, workload } = component;
  const problem = (subject: string, message: string, fix: string) => ({ message, fix, subject, at: line.placeOf(subject, 'cloud-provider') });
  if (workload && cloudConfig === 'required' && line.lacks('cloud-config')) {
    report.errorIf(isSure(component, 'cloudConfig'), 'cloud-config', problem('cloud-config', `${title} exits on ${cloud} without --cloud-config`, "mount the provider's settings and give --cloud-config=PATH"));
  }
  if (workload && needsClusterName && line.lacks('cluster-name')) {
    report.error('cloud-config', problem('cluster-name', `${title} exits on ${cloud} without --cluster-name`, 'give --cluster-name=NAME'));
  }
  if (!line.text('cloud-config')) return;
  const shown = line.show('cloud-config');
  if (cloudConfig === 'ignored') report.warning('flag-ineffective', problem('cloud-config', `${shown} is ignored by ${cloud}`, 'remove it'));
  if (cloudConfig === 'fatal') {
    report.error('cloud-config', problem('cloud-config', `with ${shown}, ${title} exits on ${cloud}, even when the file is sound`, "remove it, and give the settings in the provider's environment variables"));
  }
}
