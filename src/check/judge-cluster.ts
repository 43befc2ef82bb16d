import { Component, ServedCluster } from '../core/component';
import { Severity } from '../core/finding';
import { Bundle } from '../core/kube/bundle';
import { locate } from '../core/kube/object';
import { Report, RuleFinding } from '../core/report';
import { FoundCluster, withSharedGates } from './clusters/found-cluster';
import { checkContainer, checkInstalled } from './rules/component-rules';
import { checkImage } from './rules/image';
import { checkKubeadmApi } from './rules/kubeadm-api';
import { checkMeshGate, isMeshGate } from './rules/mesh-gate';
import { checkRelease } from './rules/skew';
import { findInCommandLineObject, installedComponent } from './sources/installer-flags';
import { findInWorkload, isImagePatch } from './sources/workloads';

export interface JudgedCluster {
  readonly found: FoundCluster;
  readonly served: ServedCluster;
  readonly components: readonly Component[];
  readonly findings: RuleFinding[];
}

/** Runs each component's own rules. */
export function judgeCluster(found: FoundCluster, served: ServedCluster): JudgedCluster {
  const report = new Report();
  const components: Component[] = [];
  const gateImages = new Map<Bundle, Set<string>>();

  for (const { object, bundle } of found.objects) {
    if (isMeshGate(object)) {
      const judged = gateImages.get(bundle.whole ?? bundle) ?? new Set<string>();
      gateImages.set(bundle.whole ?? bundle, judged);
      checkMeshGate(object, served, judged, report.about(locate(object)));
    }
    for (const component of findInWorkload(object, bundle, served)) {
      components.push(component);
      for (const check of isImagePatch(component) ? [checkImage, checkRelease] : [checkContainer]) check(component, report.about(component.at));
    }
    for (const component of findInCommandLineObject(object, served)) {
      components.push(component);
      checkInstalled(component, report.about(component.at));
    }
  }
  for (const installed of withSharedGates(found.installed)) {
    const component = installedComponent(installed, served);
    const own = new Report().about(component.at);
    checkInstalled(component, own);
    report.findings.push(...own.findings.map((finding) => (installed.conditional ? { ...finding, severity: Severity.WARNING } : finding)));
    if (!installed.conditional) components.push(component);
  }
  if (served.version) for (const document of found.kubeadmDocuments) checkKubeadmApi(document, served.version, report);

  if (!served.version && components.length > 0) {
    report.about(components[0].at).warning('not-checked', {
      message: `no Kubernetes version is known for ${found.installer ? `the cluster ${found.name}` : 'these objects'}, so what depends on it was not checked`,
      fix: 'give --kubernetes-version, or kubernetesVersion in the properties of the plugin',
      subject: 'version',
    });
  }
  return { found, served, components, findings: report.findings };
}
