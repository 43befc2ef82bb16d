import { Component } from '../../core/component';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { quote } from '../../core/wording';
import { gateEnabled } from './effective-gates';

/** The first minor without each provider. No release adds one, so this is history and not catalog data. */
const REMOVED_IN = new Map([['openstack', 26], ['aws', 27], ['azure', 30], ['vsphere', 30], ['gce', 31]]);
const SWITCH = 'DisableCloudProviders';

export function checkCloudProvider(component: Component, report: Report): void {
  const { kind, line, facts, title } = component;
  const given = line.last('cloud-provider')?.fact ? line.text('cloud-provider') : undefined;
  if (!facts || !given || given === 'external') return;
  const minor = minorOf(facts.release);
  const removedIn = REMOVED_IN.get(given);
  const migrate = kind === 'kube-apiserver' ? 'remove it; the API server needs no cloud provider' : 'use --cloud-provider=external and run a cloud controller manager';
  const problem = { fix: migrate, subject: 'cloud-provider', at: line.placeOf('cloud-provider') };
  // The API server only hands the name to an admission plugin, and starts whatever it is.
  const fatal = kind !== 'kube-apiserver';
  const outcome = fatal ? `so ${title} exits` : `and ${title} does nothing with it`;

  if (removedIn === undefined) {
    report.errorIf(fatal, 'flag-value', { ...problem, message: `--cloud-provider is ${quote(given)}, which is not built into Kubernetes, ${outcome}` });
  } else if (minor >= removedIn) {
    report.errorIf(fatal, 'in-tree-provider', { ...problem, message: `--cloud-provider=${given} was removed in Kubernetes 1.${removedIn}, ${outcome}` });
  } else if (gateEnabled(component, SWITCH)) {
    const message = `--cloud-provider=${given} is switched off by ${SWITCH}${minor >= 29 ? ', which is on by default since Kubernetes 1.29' : ''}, ${outcome}`;
    report.errorIf(fatal, 'in-tree-provider', { ...problem, message, fix: `${migrate}, or set the feature gate ${SWITCH}=false` });
  } else {
    report.warning('in-tree-provider', { ...problem, message: `--cloud-provider=${given} is deprecated in ${title}, and is removed in Kubernetes 1.${removedIn}` });
  }
}
