import { PodParts, variables } from '../../core/kube/pod-parts';
import { ApiServerEndpoint } from './props';

export const UNINITIALIZED_TAINT = 'node.cloudprovider.kubernetes.io/uninitialized';
export const NOT_READY_TAINT = 'node.kubernetes.io/not-ready';
export const CONTROL_PLANE_ROLE = 'node-role.kubernetes.io/control-plane';
export const MASTER_ROLE = 'node-role.kubernetes.io/master';

/** Every taint that a node can carry before a cloud controller manager and a CNI plugin have run. */
export const BOOTSTRAP_TOLERATIONS = [
  UNINITIALIZED_TAINT,
  CONTROL_PLANE_ROLE,
  MASTER_ROLE,
  NOT_READY_TAINT,
  'node.kubernetes.io/network-unavailable',
  'node.cluster.x-k8s.io/uninitialized',
].map((key) => ({ key, operator: 'Exists', effect: 'NoSchedule' }));

// Exists, since kubeadm gives this label an empty value and k3s gives it "true".
export const CONTROL_PLANE_NODES = [{ key: CONTROL_PLANE_ROLE, operator: 'Exists' }];

export function apiServerParts(endpoint: ApiServerEndpoint | undefined): PodParts {
  return { env: endpoint && variables({ KUBERNETES_SERVICE_HOST: endpoint.host, KUBERNETES_SERVICE_PORT: String(endpoint.port ?? 6443) }) };
}
