import { readsConfigFile } from '../../addons/control-plane/config-file';
import { Component } from '../../core/component';
import { read } from '../../core/kube/object';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';

const [LEASE, RENEW, RETRY] = ['lease-duration', 'renew-deadline', 'retry-period'].map((name) => `leader-elect-${name}`);
const LOCK = 'leader-elect-resource-lock';
const JITTER = 1.2;

export function checkLeaderElection(component: Component, report: Report): void {
  const { line, title, workload, facts } = component;
  if (!facts?.flags.current.has('leader-elect')) return;
  if (line.bool('leader-elect') === false) {
    const replicas = workload && read({ object: workload.pod.object, path: ['spec', 'replicas'] });
    if (typeof replicas === 'number' && replicas > 1) {
      const message = `with --leader-elect=false, all ${replicas} replicas of ${title} act at once`;
      report.warning('flag-conflict', { message, fix: 'leave leader election on', subject: 'leader-elect', at: line.placeOf('leader-elect') });
    }
    return;
  }

  // kube-scheduler takes what no flag gives from its file.
  const [lease, renew, retry] = [LEASE, RENEW, RETRY].map((name) => (line.has(name) || !readsConfigFile(component) ? line.seconds(name) : undefined));
  const refuse = (first: string, second: string, fix: string) => report.error('flag-conflict', {
    message: `${title} exits on ${line.show(first)} together with ${line.show(second)}`, fix, subject: line.has(first) ? first : second, at: line.placeOf(first, second),
  });
  if (lease !== undefined && renew !== undefined && lease <= renew) refuse(LEASE, RENEW, 'make the lease longer than the renew deadline');
  if (renew !== undefined && retry !== undefined && (renew <= retry * JITTER || retry <= 0)) {
    refuse(RENEW, RETRY, `keep the retry period above zero, and the renew deadline above ${JITTER} times it`);
  }

  const lock = line.has(LOCK) ? line.text(LOCK) : undefined;
  if (lock !== undefined && !locksOf(minorOf(facts.release)).includes(lock)) {
    // A cloud controller manager may be built on the client library of an earlier minor.
    const certain = component.kind !== 'cloud-controller-manager' || !locksOf(minorOf(facts.release) - 2).includes(lock);
    report.errorIf(certain, 'flag-value', { message: `${title} does not take ${line.show(LOCK)}`, fix: 'use leases', subject: LOCK, at: line.placeOf(LOCK) });
  }
}

function locksOf(minor: number): string[] {
  return ['leases', ...(minor < 28 ? ['endpointsleases', 'configmapsleases'] : []), ...(minor < 24 ? ['endpoints', 'configmaps'] : [])];
}
