import { Component } from '../../core/component';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { isSettled, readsConfigFile } from './config-file';
import { effectiveGates } from './effective-gates';
import { emulatedMinor } from './emulation';

/** Switches that are refused without another flag. Each name belongs to one binary. */
const NEEDS_FLAG = new Map([
  ['encryption-provider-config-automatic-reload', 'encryption-provider-config'],
  ['exit-on-lock-contention', 'lock-file'],
  ['use-legacy-policy-config', 'policy-config-file'],
]);
const NEED_EMULATION = ['emulation-forward-compatible', 'runtime-config-emulation-forward-compatible'];

interface GatedFlag {
  readonly gate: string;
  /** The first minor that enforces it. */
  readonly from?: number;
  isUsed(line: Component['line'], name: string): boolean | undefined;
}

const isOn: GatedFlag['isUsed'] = (line, name) => line.bool(name);
const SPLIT_STREAM: GatedFlag = { gate: 'LoggingAlphaOptions', from: 25, isUsed: isOn };
const BUFFER: GatedFlag = { ...SPLIT_STREAM, isUsed: (line, name) => parseFloat(line.text(name) ?? '') > 0 };
const NEEDS_GATE: Readonly<Record<string, GatedFlag>> = {
  'cpu-cfs-quota-period': { gate: 'CustomCPUCFSQuotaPeriod', isUsed: (line, name) => Math.abs((line.seconds(name) ?? 0.1) - 0.1) > 1e-10 },
  'dynamic-config-dir': { gate: 'DynamicKubeletConfig', isUsed: () => true },
  'log-json-info-buffer-size': BUFFER,
  'log-json-split-stream': SPLIT_STREAM,
  'log-text-info-buffer-size': BUFFER,
  'log-text-split-stream': SPLIT_STREAM,
  'logging-format': { gate: 'LoggingBetaOptions', from: 25, isUsed: (line, name) => line.text(name) === 'json' },
  'seccomp-default': { gate: 'SeccompDefault', isUsed: isOn },
};

/** Flags that work only with another flag, or with a feature gate. */
export function checkPrerequisites(component: Component, report: Report): void {
  const { line, facts, title } = component;
  if (!facts) return;
  const minor = minorOf(facts.release);
  const isGiven = (name: string) => line.last(name)?.fact !== undefined;
  const refuse = (rule: 'flag-missing' | 'flag-conflict', name: string, without: string, fix: string) =>
    report.error(rule, { message: `with ${line.show(name)}, ${title} exits without ${without}`, fix: `${fix}, or remove --${name}`, subject: name, at: line.placeOf(name) });

  for (const [name, needed] of NEEDS_FLAG) {
    if (isGiven(name) && line.bool(name) && isSettled(component, needed) && line.lacks(needed)) refuse('flag-missing', name, `--${needed}`, `give --${needed}`);
  }
  for (const name of NEED_EMULATION.filter((flag) => isGiven(flag) && line.bool(flag))) {
    if (isSettled(component, 'emulated-version') && emulatedMinor(component) === `1.${minor}`) refuse('flag-missing', name, 'an earlier --emulated-version', 'emulate an earlier minor');
  }
  for (const [name, { gate, from = 0, isUsed }] of Object.entries(NEEDS_GATE)) {
    const setting = isGiven(name) && minor >= from && isUsed(line, name) ? effectiveGates(component)?.get(gate) : undefined;
    // The kubelet's gates are commonly in its file.
    const mayBeInFile = component.kind === 'kubelet' && (component.partial || readsConfigFile(component)) && setting?.setBy?.name !== gate;
    if (setting?.enabled === false && !mayBeInFile) refuse('flag-conflict', name, `the feature gate ${gate}`, `set ${gate}=true`);
  }
}
