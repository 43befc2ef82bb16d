import { binaryFacts } from '../../../src/catalog/binaries';
import { minorOf } from '../../../src/core/version';
import { Trial } from './trial';

/** A file that is never there. Failing to open it shows that the binary got past validation, and stops it. */
export const MISSING = 'stop-here';
export const CLOSED_KUBECONFIG = 'closed.kubeconfig';
export const LIVE_KUBECONFIG = 'live.kubeconfig';
export const [CERTIFICATE, KEY] = ['server.crt', 'server.key'];
export const proxyOutput = (port: number) => `proxy-${port}.yaml`;

/** A line may not set these where the release has them: they keep a binary stopped, or away from the host's files, sockets and ports. */
export const RESERVED = new Set([
  'kubeconfig', 'bootstrap-kubeconfig', 'master', 'config', 'write-config-to', 'cleanup', 'init-only', 'tls-cert-file', 'tls-private-key-file', 'root-dir', 'cert-dir',
  'container-runtime-endpoint', 'docker-endpoint', 'containerd', 'volume-plugin-dir', 'flex-volume-plugin-dir', 'fail-cgroupv1', 'port', 'insecure-port', 'etcd-servers',
  'advertise-address', 'endpoint-reconciler-type', 'service-account-issuer', 'service-account-key-file', 'service-account-signing-key-file',
]);

/** The flags that go before a trial's own. Paths are relative to the scratch folder. */
export function scaffold({ kind, version, depth }: Trial, port = 10443, scratch = '/scratch'): string[] {
  const { current } = binaryFacts(kind, version).flags;
  const ifPresent = (...args: string[]) => args.filter((argument) => current.has(argument.slice(2).split('=')[0]));
  const tls = [`--tls-cert-file=${CERTIFICATE}`, `--tls-private-key-file=${KEY}`];
  const kubeconfig = { parse: MISSING, serve: CLOSED_KUBECONFIG, live: LIVE_KUBECONFIG }[depth];
  switch (kind) {
    case 'kube-apiserver':
      // Certificates by name are loaded last, after the TLS version and the cipher suites are read.
      return [...tls, `--tls-sni-cert-key=${MISSING},${KEY}`, `--secure-port=${port}`, '--etcd-servers=http://127.0.0.1:1', '--advertise-address=127.0.0.1', '--endpoint-reconciler-type=none',
        '--service-account-issuer=https://issuer.invalid', `--service-account-key-file=${KEY}`, `--service-account-signing-key-file=${KEY}`];
    case 'kubelet':
      return [...tls, `--kubeconfig=${MISSING}`, `--root-dir=${scratch}/kubelet`, '--cert-dir=pki', `--volume-plugin-dir=${scratch}/volumes`,
        `--container-runtime-endpoint=unix://${scratch}/none.sock`, ...ifPresent(`--docker-endpoint=unix://${scratch}/none.sock`, `--containerd=${scratch}/none.sock`),
        ...(minorOf(version) >= 35 ? ['--fail-cgroupv1=false'] : [])];
    case 'kube-proxy':
      return [`--write-config-to=${proxyOutput(port)}`];
    default:
      return [...tls, `--kubeconfig=${kubeconfig}`, `--secure-port=${port}`, ...ifPresent('--port=0', '--flex-volume-plugin-dir=flex'),
        // At this level the informers say when they start.
        ...(depth === 'live' ? ['--v=3'] : [])];
  }
}
