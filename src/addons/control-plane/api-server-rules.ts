import { Component } from '../../core/component';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { isSettled } from './config-file';

const OIDC_PAIR = ['oidc-issuer-url', 'oidc-client-id'];
/** From here on any OIDC flag asks for the pair, even one that is empty or at its default. */
const ANY_OIDC_FLAG_SINCE = 29;

export function checkApiServer(component: Component, report: Report): void {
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
