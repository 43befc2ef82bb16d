import { Component } from '../../core/component';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { isSettled } from './config-file';
import { effectiveGates } from './effective-gates';

/** Settings of gates that the kubelet alone refuses, though it lists them. */
const REFUSED_GATES = [
  { gate: 'DynamicKubeletConfig', value: true, from: 24, before: 26, withFile: true },
  // Without a file, these gates' settings are filled in before the flags are read, and so fit only the gate's default.
  { gate: 'KubeletCrashLoopBackOffMax', value: true, from: 32, before: 35, withFile: false },
  { gate: 'KubeletCrashLoopBackOffMax', value: false, from: 35, before: Infinity, withFile: false },
  { gate: 'KubeletEnsureSecretPulledImages', value: true, from: 33, before: 35, withFile: false },
  { gate: 'KubeletEnsureSecretPulledImages', value: false, from: 35, before: Infinity, withFile: false },
];
const RUN_ONCE_REFUSED_SINCE = 32;

export function checkKubelet(component: Component, report: Report): void {
  const { line, facts, title } = component;
  if (!facts) return;
  const minor = minorOf(facts.release);
  if (minor >= RUN_ONCE_REFUSED_SINCE && line.last('runonce')?.fact && line.bool('runonce')) {
    report.error('flag-value', { message: `${title} exits on --runonce=true, as the kubelet has since 1.${RUN_ONCE_REFUSED_SINCE}`, fix: 'remove it', subject: 'runonce', at: line.placeOf('runonce') });
  }
  checkEnforcement(component, report);

  const hasNoFile = isSettled(component, 'config') && line.lacks('config');
  const gates = line.has('feature-gates') ? effectiveGates(component) : undefined;
  for (const { gate, value, from, before, withFile } of REFUSED_GATES) {
    const { enabled, setBy } = gates?.get(gate) ?? {};
    if (enabled !== value || !setBy || minor < from || minor >= before || !(withFile || hasNoFile)) continue;
    const message = `${title} exits when the feature gate ${gate} is ${value ? 'on' : 'off'}${withFile ? '' : ' and it has no --config file'}`;
    report.error(withFile ? 'gate-locked' : 'flag-conflict', { message, fix: withFile ? 'remove it' : 'set the gate in a file named by --config', subject: gate, at: setBy.flag.at });
  }
}

function checkEnforcement(component: Component, report: Report): void {
  const { line, title } = component;
  const [name, enforce] = ['cgroups-per-qos', 'enforce-node-allocatable'];
  if (line.bool(name) !== false || !isSettled(component, enforce)) return;
  const enforced = line.has(enforce) ? line.list(enforce) : ['pods'];
  if (!enforced?.some((item) => item !== 'none')) return;
  const message = `with ${line.show(name)}, ${title} exits because it cannot enforce the allocatable resources of ${enforced.join(', ')}`;
  report.error('flag-conflict', { message, fix: `give an empty --${enforce}=`, subject: name, at: line.placeOf(name) });
}
