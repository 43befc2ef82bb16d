import { Component } from '../../core/component';
import { Report } from '../../core/report';

const SIGNERS = ['kubelet-serving', 'kubelet-client', 'kube-apiserver-client', 'legacy-unknown'];
const pairOf = (prefix: string) => [`${prefix}-cert-file`, `${prefix}-key-file`];

/** kube-controller-manager signs with one pair of files, or with a pair for each signer. */
export function checkSigningFiles({ line, title, partial }: Component, report: Report): void {
  const isSet = (name: string) => line.has(name) && !line.lacks(name);
  const pairs = SIGNERS.map((signer) => pairOf(`cluster-signing-${signer}`));
  const [shared, specific] = [pairOf('cluster-signing').find(isSet), pairs.flat().find(isSet)];
  if (shared !== undefined && specific !== undefined) {
    const fix = 'give either the one pair or a pair for each signer; an empty value unsets a flag';
    report.error('flag-conflict', { message: `${title} refuses --${shared} together with --${specific}`, fix, subject: specific, at: line.placeOf(specific) });
  }
  for (const pair of pairs) {
    const [given, missing] = [pair.find(isSet), pair.find((name) => line.lacks(name) && (!partial || line.has(name)))];
    if (given === undefined || missing === undefined) continue;
    report.error('flag-missing', { message: `with --${given}, ${title} exits without --${missing}`, fix: 'give both files', subject: missing, at: line.placeOf(given) });
  }
}
