import { API, judge, KCM, KUBELET, PROXY, SCHEDULER, testLines } from './judge';

describe('limits', () => testLines([
  [API, '1.34.3', '--max-requests-inflight=-1', 'error flag-value', 'at least 0'],
  [API, '1.30.3', '--max-requests-inflight=-1'],
  [API, '1.34.3', '--service-account-max-token-expiration=0'],
  [API, '1.34.3', '--service-account-max-token-expiration=30m', 'error flag-value', '3600s'],
  [API, '1.37.2', '--kubernetes-service-node-port=1001', 'error flag-conflict', 'from 30000 to 32767'],
  [API, '1.37.2', '--kubernetes-service-node-port=1001 --service-node-port-range=1000+10'],
  [SCHEDULER, '1.34.3', '--log-flush-frequency=0', 'error flag-value', 'more than 0s'],
  [KUBELET, '1.34.3', '--image-gc-high-threshold=70', 'error flag-conflict', '--image-gc-low-threshold=80 (its default)'],
  [PROXY, '1.34.3', '--conntrack-max-per-core=-1', 'error flag-value'],
  [PROXY, '1.34.3', '--iptables-min-sync-period=1m', 'error flag-conflict'],
  [PROXY, '1.34.3', '--iptables-min-sync-period=30s'],
]));

describe('flags that need something else', () => testLines([
  [KCM, '1.34.3', '--log-json-split-stream', 'error flag-conflict', 'LoggingAlphaOptions=true'],
  [KCM, '1.34.3', '--log-json-split-stream --feature-gates=LoggingAlphaOptions=true'],
  [API, '1.34.3', '--oidc-client-id=a', 'error flag-missing', '--oidc-issuer-url'],
  [API, '1.29.4', '--oidc-ca-file=', 'error flag-missing'],
  [API, '1.25.3', '--oidc-ca-file='],
  [API, '1.34.3', '--emulation-forward-compatible', 'error flag-missing'],
  [API, '1.34.3', '--emulation-forward-compatible --emulated-version=1.33'],
  [KUBELET, '1.34.3', '--exit-on-lock-contention', 'error flag-missing', '--lock-file'],
  [KUBELET, '1.34.3', '--cgroups-per-qos=false', 'error flag-conflict', '--enforce-node-allocatable='],
  [KUBELET, '1.34.3', '--cgroups-per-qos=false --enforce-node-allocatable='],
  [KUBELET, '1.34.3', '--feature-gates=KubeletCrashLoopBackOffMax=true', 'error flag-conflict', '--config'],
  [KUBELET, '1.35.4', '--feature-gates=KubeletCrashLoopBackOffMax=true'],
  [KUBELET, '1.35.4', '--feature-gates=KubeletEnsureSecretPulledImages=false', 'error flag-conflict', 'is off'],
  [PROXY, '1.34.3', '--metrics-bind-address=0.0.0.0', 'error flag-value', '0.0.0.0:10249'],
  [PROXY, '1.31.4', '--cluster-cidr=', 'error cidr-invalid'],
  [PROXY, '1.30.3', '--cluster-cidr='],
]));

describe('cipher suites and HTTP/2', () => testLines([
  [KCM, '1.34.3', '--tls-cipher-suites=TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384', 'error flag-value', 'add TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256'],
  [KCM, '1.34.3', '--tls-cipher-suites=TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384 --disable-http2-serving'],
  [KCM, '1.22.4', '--tls-cipher-suites=TLS_AES_128_GCM_SHA256 --tls-min-version=VersionTLS13'],
  [KCM, '1.21.2', '--tls-cipher-suites=TLS_AES_128_GCM_SHA256 --tls-min-version=VersionTLS13', 'error flag-value'],
  [KCM, '1.21.2', '--tls-cipher-suites=TLS_RSA_WITH_AES_128_GCM_SHA256,TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256', 'error flag-value', 'first'],
  [KCM, '1.22.4', '--tls-cipher-suites=TLS_RSA_WITH_AES_128_GCM_SHA256,TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256'],
]));

describe('what only the oldest releases do', () => testLines([
  [KCM, '1.21.2', '--show-hidden-metrics-for-version=1.1', 'warning flag-value', 'ignores'],
  [PROXY, '1.21.2', '--show-hidden-metrics-for-version=1.1', 'error flag-value'],
  [KUBELET, '1.21.2', '--logging-format='],
  [KUBELET, '1.22.4', '--logging-format=', 'error flag-value'],
]));

test('a dynamic config folder needs its gate, even when it is empty', () => {
  expect(judge(KUBELET, '1.22.4', '--dynamic-config-dir=').rules).toEqual(['warning flag-deprecated', 'error flag-conflict']);
});

describe('a config file may say the rest', () => testLines([
  [KUBELET, '1.34.3', '--config=c.yaml --image-gc-high-threshold=70 --cgroups-per-qos=false --cpu-cfs-quota-period=10ms --feature-gates=KubeletCrashLoopBackOffMax=true'],
  [KUBELET, '1.34.3', '--config=c.yaml --max-pods=-1', 'error flag-value'],
  [PROXY, '1.34.3', '--config=c.yaml --conntrack-max-per-core=-1'],
  [SCHEDULER, '1.34.3', '--config=c.yaml --leader-elect-renew-deadline=20s'],
]));

test('an installer may say the rest', () => {
  expect(judge(API, '1.34.3', '--oidc-client-id=a --encryption-provider-config-automatic-reload', true).rules).toEqual([]);
  expect(judge(KUBELET, '1.34.3', '--image-gc-high-threshold=70 --feature-gates=KubeletCrashLoopBackOffMax=true', true).rules).toEqual([]);
});
