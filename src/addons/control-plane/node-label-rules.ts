import { Component } from '../../core/component';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { quote } from '../../core/wording';
import { LABEL_KEY, LABEL_VALUE } from './labels';

const FLAG = 'node-labels';
const LABEL = new RegExp(`^${LABEL_KEY}=(?:${LABEL_VALUE})?$`);
const SYNTAX_CHECKED_SINCE = 25;
const RESERVED = /^(?:[^/]*\.)?(?:kubernetes|k8s)\.io\//;
const KUBELETS_OWN = [
  /^(?:[^/]*\.)?(?:kubelet|node)\.kubernetes\.io\//,
  /^kubernetes\.io\/(?:hostname|os|arch)$/,
  /^beta\.kubernetes\.io\/(?:os|arch|instance-type)$/,
  /^(?:topology|failure-domain\.beta)\.kubernetes\.io\/(?:zone|region)$/,
];

export function checkNodeLabels({ line, facts, title }: Component, report: Report): void {
  if (!facts) return;
  for (const { value: list, at } of line.all(FLAG).filter(({ unresolved }) => unresolved === undefined)) {
    for (const item of list.split(',').filter((text) => text !== '')) {
      const [key, value = ''] = item.split(/=(.*)/s).map((part) => part.trim());
      if (RESERVED.test(key) && !KUBELETS_OWN.some((own) => own.test(key))) {
        const fix = 'use a prefix of your own or node.kubernetes.io/, or label the node through the API once it has joined';
        report.error('flag-value', { message: `--${FLAG} has ${quote(key)}, which a node may not give itself, so ${title} exits`, fix, subject: FLAG, at });
      } else if (!LABEL.test(`${key}=${value}`)) {
        const fatal = minorOf(facts.release) >= SYNTAX_CHECKED_SINCE;
        const message = `--${FLAG} has ${quote(item)}, which is not a label, so ${title} ${fatal ? 'exits' : 'starts but may not register its node'}`;
        report.errorIf(fatal, 'flag-value', { message, fix: 'write key=value, each of up to 63 letters, digits, "-", "_" and "."', subject: FLAG, at });
      }
    }
  }
}
