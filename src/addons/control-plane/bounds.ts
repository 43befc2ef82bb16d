import { ControlPlaneKind } from '../../core/component';

/** What a number, or a duration in seconds, has to be. */
export interface Bound {
  readonly least?: number;
  readonly above?: number;
  readonly most?: number;
  /** Zero is taken too, and means unset. */
  readonly orZero?: boolean;
  /** The first minor that checks it, and the first that no longer does. */
  readonly from?: number;
  readonly before?: number;
}

const POSITIVE: Bound = { least: 1 };
const NOT_NEGATIVE: Bound = { least: 0 };
const PORT: Bound = { least: 0, most: 65535 };
const PERCENT: Bound = { least: 0, most: 100 };
const BIT: Bound = { least: 0, most: 31 };
const OOM_SCORE: Bound = { least: -1000, most: 1000 };
const SERVER_OPTION: Bound = { least: 0, from: 31 };
const LOGGING = { 'log-flush-frequency': { above: 0, from: 24 } };

/** The limits that each binary's option validation sets. One that was first seen in 1.29 may be up to three minors older. */
export const BOUNDS: Readonly<Record<ControlPlaneKind, Readonly<Record<string, Bound>>>> = {
  'kube-apiserver': {
    ...LOGGING,
    'apiserver-count': POSITIVE,
    'goaway-chance': { ...SERVER_OPTION, most: 0.02 },
    'identity-lease-duration-seconds': POSITIVE,
    'identity-lease-renew-interval-seconds': POSITIVE,
    'kubernetes-service-node-port': PORT,
    'livez-grace-period': SERVER_OPTION,
    'max-mutating-requests-inflight': SERVER_OPTION,
    'max-requests-inflight': SERVER_OPTION,
    'min-request-timeout': SERVER_OPTION,
    'request-timeout': SERVER_OPTION,
    'secure-port': POSITIVE,
    'service-account-max-token-expiration': { least: 3600, most: 2 ** 32, orZero: true },
    'shutdown-delay-duration': SERVER_OPTION,
    'shutdown-watch-termination-grace-period': SERVER_OPTION,
    'storage-initialization-timeout': SERVER_OPTION,
  },
  'kube-controller-manager': {
    ...LOGGING,
    'attach-detach-reconcile-sync-period': { least: 1, from: 29 },
    'concurrent-cron-job-syncs': POSITIVE,
    'concurrent-daemonset-syncs': POSITIVE,
    'concurrent-device-taint-eviction-syncs': POSITIVE,
    'concurrent-ephemeralvolume-syncs': POSITIVE,
    'concurrent-horizontal-pod-autoscaler-syncs': POSITIVE,
    'concurrent-job-syncs': POSITIVE,
    'concurrent-resourceclaim-syncs': POSITIVE,
    'concurrent-service-endpoint-syncs': { least: 1, most: 50 },
    'concurrent-statefulset-syncs': POSITIVE,
    'max-endpoints-per-slice': { least: 1, most: 1000 },
    'mirroring-concurrent-service-endpoint-syncs': { least: 1, most: 50 },
    'mirroring-max-endpoints-per-subset': { least: 1, most: 1000 },
  },
  'kube-scheduler': {
    ...LOGGING,
    'hard-pod-affinity-symmetric-weight': PERCENT,
    'kube-api-burst': { least: 0, before: 22 },
  },
  'kubelet': {
    ...LOGGING,
    'container-log-max-files': { least: 2, from: 33 },
    'cpu-cfs-quota-period': { above: 0, most: 1 },
    'event-burst': NOT_NEGATIVE,
    'event-qps': NOT_NEGATIVE,
    'healthz-port': PORT,
    'image-gc-high-threshold': PERCENT,
    'image-gc-low-threshold': PERCENT,
    'iptables-drop-bit': BIT,
    'iptables-masquerade-bit': BIT,
    'kube-api-burst': NOT_NEGATIVE,
    'kube-api-qps': NOT_NEGATIVE,
    'max-open-files': NOT_NEGATIVE,
    'max-pods': NOT_NEGATIVE,
    'minimum-image-ttl-duration': { least: 0, from: 36 },
    'node-status-max-images': { least: -1 },
    'oom-score-adj': OOM_SCORE,
    'pods-per-core': NOT_NEGATIVE,
    'port': { least: 1, most: 65535 },
    'read-only-port': PORT,
    'registry-burst': NOT_NEGATIVE,
    'registry-qps': NOT_NEGATIVE,
  },
  'kube-proxy': {
    ...LOGGING,
    'config-sync-period': { above: 0 },
    'conntrack-max-per-core': NOT_NEGATIVE,
    'conntrack-min': NOT_NEGATIVE,
    'conntrack-tcp-timeout-close-wait': NOT_NEGATIVE,
    'conntrack-tcp-timeout-established': NOT_NEGATIVE,
    'conntrack-udp-timeout': NOT_NEGATIVE,
    'conntrack-udp-timeout-stream': NOT_NEGATIVE,
    'iptables-masquerade-bit': BIT,
    'iptables-min-sync-period': NOT_NEGATIVE,
    'iptables-sync-period': { above: 0 },
    'kube-api-burst': NOT_NEGATIVE,
    'oom-score-adj': OOM_SCORE,
    'udp-timeout': { above: 0 },
  },
};

/** Pairs whose first has to stay below its second, or with `orEqual` not above it. */
export const ORDERED: Readonly<Partial<Record<ControlPlaneKind, readonly { readonly low: string; readonly high: string; readonly orEqual?: boolean }[]>>> = {
  'kube-apiserver': [
    { low: 'coordinated-leadership-renew-deadline', high: 'coordinated-leadership-lease-duration' },
    { low: 'coordinated-leadership-retry-period', high: 'coordinated-leadership-renew-deadline' },
  ],
  'kubelet': [{ low: 'image-gc-low-threshold', high: 'image-gc-high-threshold' }],
  'kube-proxy': [{ low: 'iptables-min-sync-period', high: 'iptables-sync-period', orEqual: true }],
};
