import { defaultImage, describeMinors, publishedImage } from '../../catalog/images';
import { CommandLine } from '../../core/flags/command-line';
import { FlagValues } from '../../core/flags/flag-layers';
import { formatImage, throughMirror } from '../../core/image-reference';
import { COMPONENT_ANNOTATION } from '../../core/kube/annotations';
import { KubeObject, nonEmpty } from '../../core/kube/object';
import { waiverAnnotation } from '../../core/kube/workload';
import { hasPlaceholder } from '../../core/placeholder';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { KubeControllerManagerProps } from './props';

export const BINARY = 'kube-controller-manager';
const KUBECONFIG = '/etc/kubernetes/controller-manager.conf';
const PKI = '/etc/kubernetes/pki';
const FILE_FLAG = /(-file|kubeconfig|^cloud-config|^leader-migration-config)$/;

/** A static pod has no service account, so where no kubeconfig is named it gets the files of a kubeadm node. */
export function nodeFileFlags(names: readonly string[]): FlagValues {
  if (names.includes('kubeconfig')) return {};
  // The binary refuses the common pair beside a signer's own files.
  const signsItsOwnWay = names.some((name) => /^cluster-signing-.+-(cert|key)-file$/.test(name));
  return {
    'kubeconfig': KUBECONFIG,
    'authentication-kubeconfig': KUBECONFIG,
    'authorization-kubeconfig': KUBECONFIG,
    'root-ca-file': `${PKI}/ca.crt`,
    'service-account-private-key-file': `${PKI}/sa.key`,
    // That kubeconfig's user may do little but act as the controllers' accounts.
    'use-service-account-credentials': true,
    ...(signsItsOwnWay ? {} : { 'cluster-signing-cert-file': `${PKI}/ca.crt`, 'cluster-signing-key-file': `${PKI}/ca.key` }),
  };
}

/** The cluster's own patch where the catalog has its image, and otherwise the minor's default. */
export function podImage({ image, version, cluster }: KubeControllerManagerProps, release: string, report: Report): string {
  const asked = version === undefined ? undefined : { repository: `registry.k8s.io/${BINARY}`, tag: `v${release}` };
  const published = publishedImage(BINARY, `v${release}`) ?? asked ?? defaultImage(BINARY, minorOf(release));
  if (image === undefined && !published) {
    const message = `the catalog has no ${BINARY} image for Kubernetes ${release}; it has them for ${describeMinors(BINARY)}`;
    report.error('release-unavailable', { message, fix: 'give the release to run as version, or give image' });
  }
  return image ?? (published ? formatImage(throughMirror(published, cluster._props.imageMirror)) : '');
}

export function staticPod(props: KubeControllerManagerProps, image: string, args: readonly string[], line: CommandLine): KubeObject {
  const named = line.flags.filter(({ name, value }) => FILE_FLAG.test(name) && name !== 'log-file' && (value.startsWith('/') || hasPlaceholder(value)));
  const files = [...new Set(named.map(({ value }) => value))];
  const bound = line.text('bind-address');
  const port = line.int('secure-port');
  const httpGet = { scheme: 'HTTPS', host: !bound || ['0.0.0.0', '::'].includes(bound) ? '127.0.0.1' : bound, port, path: '/healthz' };
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      name: BINARY,
      namespace: 'kube-system',
      labels: { component: BINARY, tier: 'control-plane' },
      annotations: { [COMPONENT_ANNOTATION]: props.version === undefined ? BINARY : `${BINARY}@${props.version}`, ...waiverAnnotation(props.waivers) },
    },
    spec: {
      hostNetwork: true,
      priorityClassName: 'system-node-critical',
      securityContext: { seccompProfile: { type: 'RuntimeDefault' } },
      containers: [{
        name: BINARY,
        image,
        command: [BINARY],
        args,
        startupProbe: port ? { httpGet, timeoutSeconds: 15, failureThreshold: 24 } : undefined,
        livenessProbe: port ? { httpGet, timeoutSeconds: 15, failureThreshold: 8 } : undefined,
        resources: { requests: { cpu: '200m' } },
        volumeMounts: nonEmpty(files.map((path, index) => ({ name: `file-${index}`, mountPath: path, readOnly: true }))),
      }],
      volumes: nonEmpty(files.map((path, index) => ({ name: `file-${index}`, hostPath: { path, type: 'File' } }))),
    },
  };
}
