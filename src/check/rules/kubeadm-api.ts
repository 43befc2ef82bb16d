import { KubeObject, locate } from '../../core/kube/object';
import { Report } from '../../core/report';
import { KubernetesVersion } from '../../core/version';

/** The Kubernetes minors that each API can set up. kubeadm also installs the minor before its own. */
const MINORS = new Map<unknown, readonly [first: number, last: number]>([
  ['kubeadm.k8s.io/v1beta1', [12, 21]],
  ['kubeadm.k8s.io/v1beta2', [14, 26]],
  ['kubeadm.k8s.io/v1beta3', [21, Infinity]],
  ['kubeadm.k8s.io/v1beta4', [30, Infinity]],
]);

export function checkKubeadmApi(document: KubeObject, { minor }: KubernetesVersion, report: Report): void {
  const [first, last] = MINORS.get(document.apiVersion) ?? [0, Infinity];
  if (minor >= first && minor <= last) return;
  report.about(locate(document, 'apiVersion')).error('installer-config', {
    message: `no kubeadm that installs Kubernetes 1.${minor} reads ${document.apiVersion}`,
    fix: minor > last ? 'convert the file with kubeadm config migrate, using an older kubeadm' : 'use an older API version',
    subject: 'apiVersion',
  });
}
