import { Component } from '../../core/component';
import { isRecord, locate, textAt } from '../../core/kube/object';
import { hasPlaceholder } from '../../core/placeholder';
import { Report } from '../../core/report';
import { within } from '../../core/version';
import { causeOf, listOf, quote, suggest } from '../../core/wording';
import { fromYaml } from '../../core/yaml';
import { patternProblem } from './patterns';
import { PRIORITIES_NAME } from './priorities';
import { Expander } from './props';
import { providerOf } from './provider-rules';

const LATER_EXPANDERS: Readonly<Record<string, { readonly since: string; has(release: string): boolean }>> = {
  'grpc': { since: '1.24', has: (release) => within(release, '1.24') },
  'least-nodes': {
    since: '1.28.7, 1.29.5 and 1.30.3',
    has: (release) => within(release, '1.28.7', '1.29') || within(release, '1.29.5', '1.30') || within(release, '1.30.3'),
  },
};

export function checkExpanders(component: Component, release: string, report: Report): void {
  const { line } = component;
  const chain = line.has('expander') ? line.text('expander')?.split(',') : undefined;
  if (!chain) return;
  const refuse = (why: string, fix: string) =>
    report.error('flag-value', { message: `${line.show('expander')} ${why}, so ${component.title} exits`, fix, subject: 'expander', at: line.placeOf('expander') });

  const known: string[] = Object.values(Expander);
  for (const name of new Set(chain)) {
    if (!known.includes(name)) refuse(`names ${quote(name)}, which is no expander`, suggest(name.trim(), known, `use ${listOf(known, 'or')}`));
    else if (LATER_EXPANDERS[name]?.has(release) === false) refuse(`names ${name}, which arrives in ${LATER_EXPANDERS[name].since}`, 'move to such a release, or use least-waste');
  }
  if (chain.length > 1 && !within(release, '1.23')) refuse('is a chain, which needs 1.23', 'name one expander');
  if (new Set(chain).size < chain.length) refuse('names an expander twice', 'name each once');
  if (chain.slice(0, -1).includes('random')) refuse('goes on after random', 'put random last');
  if (chain.includes('price') && providerOf(component, release)?.pricing === false) refuse(`needs prices, which ${component.cloud} does not give`, 'use least-waste or priority');
  if (chain.includes('grpc') && line.lacks('grpc-expander-cert')) refuse('needs --grpc-expander-cert', 'mount the certificate and name it');
  if (chain.includes('priority')) checkPriorities(component, report);
}

function checkPriorities({ line, bundle }: Component, report: Report): void {
  const namespace = line.text('namespace');
  const configMap = line.has('kubeconfig') ? undefined : bundle.named('ConfigMap', PRIORITIES_NAME, namespace);
  if (!configMap) {
    report.warning('expander-priorities', {
      message: `the priority expander is on, but the ConfigMap ${PRIORITIES_NAME} is not here${namespace === undefined ? '' : ` in ${namespace}`}; without it nothing is preferred`,
      fix: 'give priorities, or make sure that the cluster has that ConfigMap',
      subject: PRIORITIES_NAME,
      at: line.placeOf('expander'),
    });
    return;
  }
  const problem = prioritiesProblem(textAt(configMap, 'data', 'priorities') ?? '');
  if (problem === undefined) return;
  report.warning('expander-priorities', {
    message: `the priorities ${problem}, so nothing is preferred`,
    fix: 'map whole numbers to lists of RE2 patterns, under the key "priorities"',
    subject: PRIORITIES_NAME,
    at: locate(configMap, 'data', 'priorities'),
  });
}

function prioritiesProblem(text: string): string | undefined {
  let priorities: unknown;
  try {
    [priorities] = fromYaml(text);
  } catch (error) {
    return hasPlaceholder(text) ? undefined : `are not YAML (${causeOf(error)})`;
  }
  if (!isRecord(priorities) || Object.values(priorities).flat().length === 0) return 'are empty';
  for (const [key, patterns] of Object.entries(priorities)) {
    if (!/^-?\d+$/.test(key) || !Array.isArray(patterns)) return `have ${quote(key)}, which is not a whole number with a list`;
    for (const pattern of patterns.map(String).filter((item) => !hasPlaceholder(item))) {
      const problem = patternProblem(pattern);
      if (problem !== undefined) return `have the invalid pattern ${quote(pattern)} (${problem})`;
    }
  }
  return undefined;
}
