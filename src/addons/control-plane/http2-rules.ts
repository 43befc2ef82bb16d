import { Component } from '../../core/component';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { listOf } from '../../core/wording';

const FLAG = 'tls-cipher-suites';
const REQUIRED = ['TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256', 'TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256'];
const APPROVED = /^TLS_(?:AES|CHACHA20|ECDHE_\w+_(?:GCM|CHACHA20))_/;
/** From here on the order of the suites is free, and a server that speaks only TLS 1.3 needs none of them. */
const RELAXED_IN = 22;

/** A server exits when HTTP/2 cannot work with its cipher suites. */
export function checkHttp2Suites({ line, facts, title }: Component, report: Report): void {
  const suites = line.last(FLAG)?.fact ? line.list(FLAG) ?? [] : [];
  const known: readonly string[] = suites.length > 0 ? require('../../catalog/data/cipher-suites.json') : [];
  const http2Off = line.has('disable-http2-serving') && line.bool('disable-http2-serving') !== false;
  if (!facts || suites.length === 0 || !suites.every((suite) => known.includes(suite)) || http2Off || line.int('secure-port') === 0 || line.unknowns.length > 0) return;
  const relaxed = minorOf(facts.release) >= RELAXED_IN;
  if (relaxed && line.has('tls-min-version') && (line.text('tls-min-version') ?? 'VersionTLS13') === 'VersionTLS13') return;

  const problem = { subject: FLAG, at: line.placeOf(FLAG) };
  const firstUnapproved = suites.findIndex((suite) => !APPROVED.test(suite));
  const late = relaxed || firstUnapproved < 0 ? undefined : suites.slice(firstUnapproved).find((suite) => APPROVED.test(suite));
  if (!suites.some((suite) => REQUIRED.includes(suite))) {
    report.error('flag-value', { ...problem, message: `--${FLAG} has no suite that HTTP/2 requires, so ${title} exits`, fix: `add ${listOf(REQUIRED, 'or')}` });
  } else if (late !== undefined) {
    const message = `--${FLAG} has ${late} after ${suites[firstUnapproved]}, which HTTP/2 does not approve, so ${title} exits`;
    report.error('flag-value', { ...problem, message, fix: 'put the ECDHE suites with GCM or CHACHA20 first' });
  }
}
