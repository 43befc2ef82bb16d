import { ComponentKind } from '../core/component';

/** Paths are relative to the scratch folder, where this file never exists. */
const MISSING = 'missing-file';
const NO_CLUSTER = `--kubeconfig=${MISSING}`;

export const SERVING_PORT = 10443;
export const KUBECONFIG = 'kubeconfig';

/** How to make one kind of binary answer, and stop before it does any work. The lists are arguments to append. */
export interface Recipe {
  /** A flag that tells this kind from the others, which its arguments might not stop. */
  readonly signature: string;
  /** Stops once the flags are parsed. */
  readonly afterParsing: readonly string[];
  /** Stops once the feature gates are set. */
  readonly afterGates: readonly string[];
  /** Stops after every flag is logged. Unset for binaries that log none. */
  readonly afterFlagLog?: readonly string[];
  /** Serves metrics and waits for a cluster that is not there. Unset where serving would start a provider or touch the machine. */
  readonly serving?: readonly string[];
}

const VERSION = ['--version'];
const SERVING = [
  `--kubeconfig=${KUBECONFIG}`, '--bind-address=127.0.0.1', `--secure-port=${SERVING_PORT}`, '--leader-elect=true', '--authorization-always-allow-paths=/metrics,/configz',
];
const WRITE_CONFIG = ['--write-config-to=written-config'];
const CONTROL_LOOP = { afterParsing: VERSION, afterGates: VERSION, afterFlagLog: [NO_CLUSTER, '--secure-port=-1'], serving: SERVING };
const ADD_ON = { afterParsing: ['--help'], afterGates: ['--help'] };

export const RECIPES: Readonly<Partial<Record<ComponentKind, Recipe>>> = {
  'kube-controller-manager': { ...CONTROL_LOOP, signature: 'concurrent-deployment-syncs' },
  'kube-scheduler': { ...CONTROL_LOOP, signature: 'write-config-to' },
  // With no etcd servers it fails validation.
  'kube-apiserver': {
    signature: 'etcd-servers',
    afterParsing: VERSION,
    afterGates: VERSION,
    afterFlagLog: ['--advertise-address=127.0.0.1', '--cert-dir=certs', `--tls-cert-file=${MISSING}`, `--tls-private-key-file=${MISSING}`],
  },
  'kubelet': {
    signature: 'root-dir',
    afterParsing: VERSION,
    afterGates: [`--config=${MISSING}`],
    afterFlagLog: [NO_CLUSTER, '--root-dir=root', '--cert-dir=certs', `--container-runtime-endpoint=unix:///dev/null/${MISSING}`],
  },
  'kube-proxy': { signature: 'proxy-mode', afterParsing: VERSION, afterGates: WRITE_CONFIG, afterFlagLog: WRITE_CONFIG },
  'cloud-controller-manager': { signature: 'cloud-provider', afterParsing: VERSION, afterGates: VERSION },
  'cloud-node-manager': { ...ADD_ON, signature: 'node-name' },
  'cluster-autoscaler': { ...ADD_ON, signature: 'scan-interval' },
};

/** With a controller name that is always refused, this stops at validation, before any provider is made. */
export const AFTER_CONTROLLER_CHECK = [NO_CLUSTER];
