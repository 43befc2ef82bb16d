import { Component } from '../../core/component';
import { Flag } from '../../core/flags/command-line';
import { parseGoDecimal } from '../../core/flags/go-values';
import { Report } from '../../core/report';
import { within } from '../../core/version';
import { quote } from '../../core/wording';
import { CLOUDS } from './autoscaler-provider';
import { Fault } from './cloud';
import { discoveryNamespaces } from './clouds/cluster-api';
import { checkOtherProvider } from './provider-rules';

const DISCOVERY = 'node-group-auto-discovery';

export function checkNodeGroups(component: Component, release: string, report: Report): void {
  const { line, title } = component;
  const cloud = CLOUDS.get(component.cloud ?? '');
  if (!cloud) return checkOtherProvider(component, release, report);
  const raise = (flag: Flag, fault: Fault | undefined) => {
    if (!fault) return;
    const problem = { message: `--${flag.name}=${quote(flag.value)} ${fault.why}`, fix: fault.fix, subject: flag.name, at: flag.at };
    report.errorIf(!fault.harmless, fault.harmless ? 'flag-ineffective' : 'node-group-invalid', problem);
  };

  const seen = new Set<string>();
  for (const flag of line.all('nodes').filter(({ unresolved }) => unresolved === undefined)) {
    const [min, max, ...rest] = flag.value.split(':');
    const id = rest.join(':');
    const repeated = seen.has(id) ? { why: 'names a group for the second time, so only one pair of sizes holds', fix: 'name each group once', harmless: true } : undefined;
    raise(flag, (component.cloud === 'clusterapi' ? undefined : sizesFault(min, max, id)) ?? cloud.groupFault(id, release) ?? repeated);
    seen.add(id);
  }
  const discoveries = line.all(DISCOVERY).filter(({ unresolved }) => unresolved === undefined);
  for (const flag of discoveries) raise(flag, cloud.discoveryFault(flag.value, release));
  if (discoveries.length > 1) raise(discoveries[1], unionFault(component.cloud, discoveries, release));

  if (component.cloud !== 'clusterapi' && component.workload && line.lacks('nodes') && line.lacks(DISCOVERY)) {
    report.error('node-group-missing', {
      message: `${title} has no --nodes and no --${DISCOVERY}, so it scales nothing`,
      fix: 'give nodeGroups or autoDiscovery',
      subject: 'nodes',
    });
  }
}

/** The `MIN:MAX:` that starts most providers' `--nodes`. */
export function sizesFault(min: string, max: string | undefined, id: string): Fault | undefined {
  const [least, most] = [parseGoDecimal(min), parseGoDecimal(max ?? '')];
  if (least === undefined || most === undefined || id === '') return { why: 'is not MIN:MAX:GROUP, and the autoscaler exits on that', fix: 'write two whole numbers and the group' };
  return least < 0 || least > most ? { why: 'needs 0 <= MIN <= MAX, and the autoscaler exits otherwise', fix: 'correct the sizes' } : undefined;
}

function unionFault(cloud: string | undefined, flags: readonly Flag[], release: string): Fault | undefined {
  if (cloud === 'azure' || (cloud === 'aws' && within(release, '1.24.1'))) {
    return { why: 'is merged with the one before it, so a group must match both', fix: 'use one flag, with a tag that all the groups share', harmless: true };
  }
  const namespaces = new Set(discoveryNamespaces(flags));
  if (cloud !== 'clusterapi' || namespaces.size < 2 || !within(release, '1.21')) return undefined;
  return { why: 'names a second namespace, but only the first is watched', fix: 'name no namespace, or run an autoscaler for each', harmless: true };
}
