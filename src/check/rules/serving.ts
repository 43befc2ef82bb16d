import { Component } from '../../core/component';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { listOf, quote, suggest } from '../../core/wording';

const TLS_VERSIONS = ['VersionTLS10', 'VersionTLS11', 'VersionTLS12', 'VersionTLS13'];

/** The serving and logging options that Kubernetes' libraries give every component. */
export function checkServing({ kind, line, title, facts }: Component, report: Report): void {
  const given = (name: string) => (line.last(name)?.fact ? line.text(name) : undefined);
  // With the port off, the TLS settings are never read.
  const servesTls = line.int('secure-port') !== 0;
  const refuse = (name: string, value: string, fix: string) =>
    report.errorIf(!name.startsWith('tls-') || servesTls, 'flag-value', { message: `--${name} has ${quote(value)}, which ${title} refuses`, fix, subject: name, at: line.placeOf(name) });

  const port = given('secure-port') === undefined ? 0 : line.int('secure-port') ?? 0;
  if (port < 0 || port > 65535) refuse('secure-port', String(port), 'give a port up to 65535');

  const tlsVersion = given('tls-min-version');
  if (tlsVersion && !TLS_VERSIONS.includes(tlsVersion)) refuse('tls-min-version', tlsVersion, `use ${listOf(TLS_VERSIONS, 'or')}`);

  const suites: readonly string[] = given('tls-cipher-suites') ? require('../../catalog/data/cipher-suites.json') : [];
  for (const suite of suites.length > 0 ? line.list('tls-cipher-suites') ?? [] : []) {
    if (!suites.includes(suite)) refuse('tls-cipher-suites', suite, suggest(suite, suites, "use Go's names, such as TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"));
  }

  const format = given('logging-format');
  // This build does not link the JSON logger. Whether its other releases do is not known.
  const formats = facts?.binary === 'aws-cloud-controller-manager' && facts.release === '1.34.3' && facts.fit === 'exact' ? ['text'] : ['text', 'json'];
  const emptyPasses = format === '' && kind === 'kubelet' && facts !== undefined && minorOf(facts.release) < 22;
  if (format !== undefined && !emptyPasses && !formats.includes(format)) refuse('logging-format', format, `use ${listOf(formats, 'or')}`);
}
