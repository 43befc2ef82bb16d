import { Manifest } from './kubectl';

export interface Taint {
  readonly key: string;
  readonly value?: string;
  readonly effect: string;
}

export interface NodeOptions {
  readonly labels?: Record<string, string>;
  readonly taints?: readonly Taint[];
  readonly ready?: boolean;
}

const CONTROL_PLANE_ROLE = 'node-role.kubernetes.io/control-plane';
const RESOURCES = { cpu: '64', memory: '256Gi', pods: '250' };

/** What a node carries until a cloud controller manager and a CNI plugin have run. */
const BOOTSTRAP_TAINTS = [
  { key: 'node.cloudprovider.kubernetes.io/uninitialized', value: 'true', effect: 'NoSchedule' },
  { key: 'node.kubernetes.io/not-ready', effect: 'NoSchedule' },
];

/** A Node as its kubelet would register it. Admission adds the not-ready taint to every new one. */
export function node(name: string, { labels, taints, ready = true }: NodeOptions = {}): Manifest {
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels: { 'kubernetes.io/hostname': name, 'kubernetes.io/os': 'linux', ...labels } },
    spec: { taints },
    status: { capacity: RESOURCES, allocatable: RESOURCES, conditions: [{ type: 'Ready', status: ready ? 'True' : 'False' }] },
  };
}

export function uninitializedControlPlaneNode(name: string): Manifest {
  return node(name, { labels: { [CONTROL_PLANE_ROLE]: '' }, taints: [...BOOTSTRAP_TAINTS, { key: CONTROL_PLANE_ROLE, effect: 'NoSchedule' }], ready: false });
}

export function uninitializedWorkerNode(name: string): Manifest {
  return node(name, { taints: BOOTSTRAP_TAINTS, ready: false });
}
