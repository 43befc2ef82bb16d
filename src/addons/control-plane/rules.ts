import { Component } from '../../core/component';
import { Report } from '../../core/report';
import { checkAllocation } from './allocation-rules';
import { checkOidc, checkServiceNodePort } from './api-server-rules';
import { checkCloudProvider } from './cloud-provider-rules';
import { ignoresFlags } from './config-file';
import { checkEmulation } from './emulation';
import { checkHttp2Suites } from './http2-rules';
import { checkKubelet } from './kubelet-rules';
import { checkNodeLabels } from './node-label-rules';
import { checkPrerequisites } from './prerequisites';
import { checkProxyAddresses, checkProxyRange } from './proxy-rules';
import { checkSigningFiles } from './signing-rules';
import { checkBounds, checkHiddenMetrics } from './value-rules';

type Rule = (component: Component, report: Report) => void;

const SHARED: readonly Rule[] = [checkEmulation, checkCloudProvider, checkBounds, checkHiddenMetrics, checkPrerequisites];
const OWN: Readonly<Partial<Record<Component['kind'], readonly Rule[]>>> = {
  'kube-apiserver': [checkOidc, checkServiceNodePort, checkHttp2Suites],
  'kube-controller-manager': [checkSigningFiles, checkAllocation, checkHttp2Suites],
  'kube-scheduler': [checkHttp2Suites],
  'kubelet': [checkKubelet, checkNodeLabels],
  'kube-proxy': [checkProxyAddresses, checkProxyRange],
};

/** The rules that only Kubernetes' own five binaries have. */
export function checkControlPlane(component: Component, report: Report): void {
  if (ignoresFlags(component)) return;
  for (const rule of [...SHARED, ...OWN[component.kind] ?? []]) rule(component, report);
}
