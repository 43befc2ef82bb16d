import { Family } from '../trial';

const ELECTORS = ['kube-controller-manager', 'kube-scheduler'] as const;
const HTTP2_SUITE = 'TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256';
const SUITES = [
  'TLS_AES_128_GCM_SHA256', 'TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384', 'TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305', 'TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256',
  'TLS_RSA_WITH_AES_128_CBC_SHA', 'TLS_RSA_WITH_RC4_128_SHA', 'TLS_RSA_WITH_3DES_EDE_CBC_SHA', 'ECDHE-RSA-AES128-GCM-SHA256', 'TLS_DHE_RSA_WITH_AES_128_GCM_SHA256', '',
];

export const SERVING_FAMILIES: readonly Family[] = [
  {
    name: 'TLS',
    weight: 3,
    kinds: ['kube-apiserver', 'kubelet', ...ELECTORS],
    make({ kind, minor, random }) {
      const version = `--tls-min-version=${random.pick(['VersionTLS10', 'VersionTLS12', 'VersionTLS12', 'VersionTLS13', '', 'TLS1.2', '1.2', 'versiontls12'])}`;
      const others = random.some(0, 2, () => random.pick(SUITES));
      const portOff = kind === 'kube-controller-manager' && random.chance(0.2) ? ['--secure-port=0'] : [];
      const given = random.pick(['version', 'suites', 'both']);
      const depth = kind === 'kube-apiserver' || kind === 'kubelet' ? 'parse' : 'serve';
      // HTTP/2 needs one suite, and before 1.22 minds their order. Only a binary that serves notices either.
      if (kind === 'kube-apiserver' && minor < 22 && others.length > 1) return undefined;
      const suites = `--tls-cipher-suites=${[...(depth === 'serve' && random.chance(0.3) ? [] : [HTTP2_SUITE]), ...others].join(',')}`;
      return { args: [...(given === 'suites' ? [] : [version]), ...(given === 'version' ? [] : [suites]), ...portOff], depth };
    },
  },
  {
    name: 'leader election',
    weight: 2,
    kinds: ELECTORS,
    make({ kind, random }) {
      const choices = {
        'lease-duration': ['5s', '10s', '15s', '137s', '0'],
        'renew-deadline': ['2s', '2400ms', '3s', '10s', '107s'],
        'retry-period': ['1s', '2s', '9s', '26s', '0'],
        'resource-lock': ['leases', 'leases', 'endpointsleases', 'configmapsleases', 'endpoints', 'configmaps', 'lease'],
      };
      const args = Object.entries(choices).filter(() => random.chance(0.45)).map(([name, values]) => `--leader-elect-${name}=${random.pick(values)}`);
      if (random.chance(0.15)) return { args: [...args, '--leader-elect=false'], depth: 'serve' };
      // kube-scheduler fills its caches before it stands for election.
      return { args, depth: kind === 'kube-scheduler' ? 'live' : 'serve' };
    },
  },
  {
    name: 'ports, metrics and logging',
    weight: 3,
    make({ flags, minor, random }) {
      const [name, values] = random.pick(Object.entries({
        'secure-port': ['0', '-1', '65536'],
        'show-hidden-metrics-for-version': [`1.${minor - 1}`, `1.${minor - 1}`, `1.${minor}`, `1.${minor - 2}`, `v1.${minor - 1}`, `1.${minor - 1}.0`, ''],
        'logging-format': ['text', 'json', 'JSON', 'yaml', ''],
      }).filter(([flag]) => flags.includes(flag)));
      return { args: [`--${name}=${random.pick(values)}`] };
    },
  },
];
