import { checkBootstrap } from '../../addons/cloud-controller-manager/bootstrap-rules';
import { checkControllerFlags } from '../../addons/cloud-controller-manager/flag-rules';
import { checkKopsCanStart } from '../../addons/cloud-controller-manager/kops';
import { controllerPermissions, NODE_MANAGER_PERMISSIONS } from '../../addons/cloud-controller-manager/permissions';
import { checkExpanders } from '../../addons/cluster-autoscaler/expander-rules';
import { checkNodeGroups } from '../../addons/cluster-autoscaler/node-group-rules';
import { autoscalerPermissions, byIdentity } from '../../addons/cluster-autoscaler/permissions';
import { checkValues } from '../../addons/cluster-autoscaler/value-rules';
import { checkControlPlane } from '../../addons/control-plane/rules';
import { Component, isControlPlane } from '../../core/component';
import { below } from '../../core/kube/object';
import { Permission } from '../../core/kube/rbac';
import { Report } from '../../core/report';
import { ContainerComponent, ImageFacts } from '../sources/workloads';
import { checkCommand } from './command';
import { checkControllers } from './controllers';
import { checkFlags } from './flags';
import { checkGates } from './gates';
import { checkImage } from './image';
import { checkLeaderElection } from './leader-election';
import { checkPod } from './pod';
import { checkRbac } from './rbac';
import { checkServing } from './serving';
import { checkFactsFit, checkRelease } from './skew';

function checkImageAndRelease(component: Component & ImageFacts, report: Report): void {
  // In an upgrade the image is one of the things that move.
  if (component.cluster.projected) return checkFactsFit(component, component.at, report);
  const own = new Report().about(component.at);
  checkImage(component, own);
  checkRelease(component, own);
  // A release that is known only by report gets one warning, which covers its missing digest.
  const unverified = component.facts?.fit === 'ahead' && component.release !== undefined;
  report.findings.push(...own.findings.filter(({ rule }) => !(unverified && rule === 'image-no-digest')));
}

export function checkContainer(component: ContainerComponent, report: Report): void {
  checkImageAndRelease(component, report);
  checkCommand(component, report);
  checkCommandLine(component, report);
  checkPod(component, report);
  checkRbac(component, ownPermissions(component), report);
}

/** For a component that an installer runs from flags that it is given. */
export function checkInstalled(component: Component & Partial<ImageFacts>, report: Report): void {
  if (component.image) checkImageAndRelease(component as Component & ImageFacts, report);
  else checkFactsFit(component, component.at, report);
  // Only kops is given an add-on's image in this way, and a cluster on 1.29 means kops 1.29 or later.
  if (component.binary && component.release && component.provenance !== 'other' && (component.cluster.version?.minor ?? 0) >= 29) {
    checkKopsCanStart(component.binary, component.release, report.about(below(component.at, 'image')));
  }
  checkCommandLine(component, report);
}

export function checkCommandLine(component: Component, report: Report): void {
  checkFlags(component, report);
  checkGates(component, report);
  checkControllers(component, report);
  checkLeaderElection(component, report);
  checkServing(component, report);

  const { kind, facts } = component;
  if (isControlPlane(kind)) checkControlPlane(component, report);
  if (kind === 'cloud-controller-manager') checkControllerFlags(component, report);
  if (kind === 'cloud-controller-manager' || kind === 'cloud-node-manager') checkBootstrap(component, report);
  if (kind === 'cluster-autoscaler' && facts) {
    const release = component.release ?? facts.release;
    checkNodeGroups(component, release, report);
    checkExpanders(component, release, report);
    checkValues(component, release, report);
  }
}

/** What the pod's own service account needs; nothing when it signs in by a kubeconfig. */
export function ownPermissions({ kind, line, cloud, facts, release = facts?.release, workload }: Component): readonly Permission[] {
  if (kind === 'cluster-autoscaler') return release === undefined ? [] : byIdentity(line, autoscalerPermissions(line, release)).own;
  if (isControlPlane(kind) || !line.lacks('kubeconfig') || workload?.env.has('KUBECONFIG')) return [];
  return kind === 'cloud-node-manager' ? NODE_MANAGER_PERMISSIONS : controllerPermissions(line, cloud, release);
}
