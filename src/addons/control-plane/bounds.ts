import { ControlPlaneKind } from '../../core/component';

/** What a number, or a duration in seconds, has to be. */
export interface Bound {
  readonly least?: number;
  readonly above?: number;
  readonly most?: number;
  /** The first minor that checks it, and the first that no longer does. */
  readonly from?: number;
  readonly before?: number;
}

const POSITIVE: Bound = { least: 1 };

/** The limits that each binary's option validation sets. */
export const BOUNDS: Readonly<Record<ControlPlaneKind, Readonly<Record<string, Bound>>>> = {
  'kube-apiserver': {
    'secure-port': { least: 1 },
  },
  'kube-controller-manager': {
    'attach-detach-reconcile-sync-period': { least: 1 },
    'concurrent-cron-job-syncs': POSITIVE,
    'concurrent-daemonset-syncs': POSITIVE,
    'concurrent-device-taint-eviction-syncs': POSITIVE,
    'concurrent-ephemeralvolume-syncs': POSITIVE,
    'concurrent-horizontal-pod-autoscaler-syncs': POSITIVE,
    'concurrent-job-syncs': POSITIVE,
    'concurrent-service-endpoint-syncs': { least: 1, most: 50 },
    'concurrent-statefulset-syncs': POSITIVE,
    'concurrent-validating-admission-policy-status-syncs': POSITIVE,
    'max-endpoints-per-slice': { least: 1, most: 1000 },
    'mirroring-concurrent-service-endpoint-syncs': { least: 1, most: 50 },
    'mirroring-max-endpoints-per-subset': { least: 1, most: 1000 },
  },
  'kube-scheduler': {},
  'kubelet': {},
  'kube-proxy': {},
};
