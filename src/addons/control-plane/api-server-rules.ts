import { Component } from '../../core/component';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { isSettled } from './config-file';
import { parsePortRange } from './kubernetes-types';

const OIDC_PAIR = ['oidc-issuer-url', 'oidc-client-id'];
/** From here on any OIDC flag asks for the pair, even one that is empty or at its default. */
const ANY_OIDC_FLAG_SINCE = 29;

export function checkOidc(component: Component, report: Report): void {
  const { line, facts, title } = component;
  if (!facts) return;
  const asking = minorOf(facts.release) >= ANY_OIDC_FLAG_SINCE
    ? line.flags.find(({ name, fact }) => fact && name.startsWith('oidc-'))?.name
    : OIDC_PAIR.find((name) => line.has(name) && !line.lacks(name));
  const missing = OIDC_PAIR.find((name) => isSettled(component, name) && line.lacks(name));
  if (asking === undefined || missing === undefined) return;
  report.error('flag-missing', {
    message: `with --${asking}, ${title} exits without a value for --${missing}`,
    fix: 'give both --oidc-issuer-url and --oidc-client-id, or remove every --oidc- flag',
    subject: missing,
    at: line.placeOf(asking),
  });
}

export function checkServiceNodePort(component: Component, report: Report): void {
  const { line, title } = component;
  const [name, rangeFlag] = ['kubernetes-service-node-port', 'service-node-port-range'];
  const port = line.has(name) ? line.int(name) : undefined;
  const range = isSettled(component, rangeFlag) ? parsePortRange(line.text(rangeFlag) ?? '') : undefined;
  if (port === undefined || port <= 0 || port > 65535 || !range || (port >= range.low && port <= range.high)) return;
  const message = `${line.show(name)} is outside ${line.show(rangeFlag)}, so ${title} exits`;
  report.error('flag-conflict', { message, fix: `give a port from ${range.low} to ${range.high}`, subject: name, at: line.placeOf(name) });
}
