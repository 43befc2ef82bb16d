import { parseCidrList } from '../../core/cidr';
import { Component } from '../../core/component';
import { isSloppyIp } from '../../core/flags/go-values';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { quote } from '../../core/wording';
import { isSettled } from './config-file';

const EMPTY_RANGE_REFUSED_SINCE = 31;
const DEFAULT_PORTS = { healthz: 10256, metrics: 10249 };

export function checkProxyRange({ line, facts, title }: Component, report: Report): void {
  const given = line.has('cluster-cidr') ? line.text('cluster-cidr') : undefined;
  if (!facts || given === undefined || (given === '' && minorOf(facts.release) < EMPTY_RANGE_REFUSED_SINCE)) return;
  const fault = parseCidrList(given);
  if (typeof fault !== 'string') return;
  const fix = 'give the pod range, or one of each family joined by a comma; or remove the flag';
  report.error('cidr-invalid', { message: `--cluster-cidr ${quote(given)} ${fault}, so ${title} exits`, fix, subject: 'cluster-cidr', at: line.placeOf('cluster-cidr') });
}

/** A bare address parses, but gets a port only from the deprecated flag for it, and only when that is given. */
export function checkProxyAddresses(component: Component, report: Report): void {
  const { line, title } = component;
  for (const [server, port] of Object.entries(DEFAULT_PORTS)) {
    const [name, portFlag] = [`${server}-bind-address`, `${server}-port`];
    const given = line.has(name) ? line.text(name) : undefined;
    if (!given || !isSloppyIp(given) || line.has(portFlag) || !isSettled(component, portFlag)) continue;
    const fix = `give ${given.includes(':') ? `[${given}]` : given}:${port}`;
    report.error('flag-value', { message: `--${name} is ${quote(given)}, with no port, so ${title} exits`, fix, subject: name, at: line.placeOf(name) });
  }
}
