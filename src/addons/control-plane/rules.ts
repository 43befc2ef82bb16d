import { Component } from '../../core/component';
import { Report } from '../../core/report';
import { checkAllocation } from './allocation-rules';
import { checkCloudProvider } from './cloud-provider-rules';
import { checkEmulation } from './emulation';
import { checkSigningFiles } from './signing-rules';
import { checkBounds, checkHiddenMetrics } from './value-rules';

/** The rules that only Kubernetes' own five binaries have. */
export function checkControlPlane(component: Component, report: Report): void {
  checkEmulation(component, report);
  checkCloudProvider(component, report);
  checkBounds(component, report);
  checkHiddenMetrics(component, report);
  if (component.kind !== 'kube-controller-manager') return;
  checkSigningFiles(component, report);
  checkAllocation(component, report);
}
