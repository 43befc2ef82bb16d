import { Component } from '../../core/component';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { listOf, quote } from '../../core/wording';
import { gateEnabled } from './effective-gates';

/** The first minor without each provider. No release adds one, so this is history and not catalog data. */
const REMOVED_IN = new Map([['openstack', 26], ['aws', 27], ['azure', 30], ['vsphere', 30], ['gce', 31]]);
/** From here on the switches are on by default, and the API server validates the flag against both. */
const SWITCHED_OFF_IN = 29;
const SWITCHES = ['DisableCloudProviders', 'DisableKubeletCloudCredentialProviders'];

export function checkCloudProvider(component: Component, report: Report): void {
  const { kind, line, facts, title } = component;
  const given = line.last('cloud-provider')?.fact ? line.text('cloud-provider') : undefined;
  if (!facts || !given) return;
  const minor = minorOf(facts.release);
  const isApiServer = kind === 'kube-apiserver';
  const fatal = !isApiServer || minor >= SWITCHED_OFF_IN;
  const outcome = fatal ? `so ${title} exits` : `though ${title} starts`;
  const switchesAt = (value: boolean) => SWITCHES.slice(0, isApiServer ? 2 : 1).filter((gate) => gateEnabled(component, gate) === value);
  const migrate = isApiServer ? 'remove it; the API server needs no cloud provider' : 'use --cloud-provider=external and run a cloud controller manager';
  const problem = { fix: migrate, subject: 'cloud-provider', at: line.placeOf('cloud-provider') };
  const removedIn = REMOVED_IN.get(given);

  if (given === 'external') {
    const off = isApiServer && fatal ? switchesAt(false) : [];
    if (off.length > 0) report.error('flag-conflict', { ...problem, message: `--cloud-provider=external needs ${listOf(off)} on, ${outcome}` });
  } else if (removedIn === undefined) {
    report.errorIf(fatal, 'flag-value', { ...problem, message: `--cloud-provider is ${quote(given)}, which is not built into Kubernetes, ${outcome}` });
  } else if (minor >= removedIn) {
    report.errorIf(fatal, 'in-tree-provider', { ...problem, message: `--cloud-provider=${given} was removed in Kubernetes 1.${removedIn}, ${outcome}` });
  } else if (switchesAt(true).length > 0) {
    const byDefault = minor >= SWITCHED_OFF_IN ? `, on by default since Kubernetes 1.${SWITCHED_OFF_IN}` : '';
    report.errorIf(fatal, 'in-tree-provider', {
      ...problem,
      message: `--cloud-provider=${given} is switched off by ${listOf(switchesAt(true))}${byDefault}, ${outcome}`,
      fix: `${migrate}; or add ${switchesAt(true).map((gate) => `${gate}=false`).join(',')} to --feature-gates`,
    });
  } else {
    report.warning('in-tree-provider', { ...problem, message: `--cloud-provider=${given} is deprecated in ${title}, and is removed in Kubernetes 1.${removedIn}` });
  }
}
