import { Component, Workload } from '../../core/component';
import { runsController } from '../../core/flags/controller-list';
import { below, KubeObject, listAt, read, recordAt, textAt } from '../../core/kube/object';
import { hasOwnNodeRoles, requiredLabel, tolerates } from '../../core/kube/scheduling';
import { Report } from '../../core/report';
import { CONTROL_PLANE_ROLE, MASTER_ROLE, NOT_READY_TAINT, UNINITIALIZED_TAINT } from './bootstrap';

/** Whether the pod can start on a cluster where nothing else runs yet. */
export function checkBootstrap(component: Component, report: Report): void {
  const { workload } = component;
  if (!workload || isHosted(component, workload)) return;
  const placed = workload.kind === 'Pod' || read(workload.pod, 'nodeName') !== undefined;
  if (!placed) checkTolerations(component, workload, report);
  if (component.kind === 'cloud-controller-manager') checkNetwork(component, workload, report);
  checkApiAddress(workload, report);
}

/** A hosted control plane's controller runs in a working cluster, and reaches the one it serves by a kubeconfig. */
function isHosted({ line }: Component, workload: Workload): boolean {
  const onOwnNodes = read(workload.pod, 'hostNetwork') === true || requiredLabel(workload.pod, (key) => key.startsWith('node-role.kubernetes.io/'));
  return (!line.lacks('kubeconfig') || !line.lacks('master') || workload.env.has('KUBECONFIG')) && !onOwnNodes;
}

/** In Azure's chart the node manager lifts the taint, and the controller is scheduled after that. */
function followsNodeManager({ kind, line, facts, bundle }: Component): boolean {
  const isNodeManager = (object: KubeObject) => listAt(object, 'spec', 'template', 'spec', 'containers').some((container) => textAt(container, 'image')?.includes('cloud-node-manager'));
  return kind === 'cloud-controller-manager' && runsController(line, facts, 'cloud-node', 'cloud-node-controller') === false
    && (bundle.whole ?? bundle).ofKind('DaemonSet').some(isNodeManager);
}

function checkTolerations(component: Component, workload: Workload, report: Report): void {
  const { title, cluster, kind } = component;
  const { pod } = workload;
  const lacking = (fatal: boolean, key: string, values: string[], effect: string) => {
    if (tolerates(pod, { key, values })) return;
    report.errorIf(fatal, 'scheduling-toleration', {
      message: `${title} does not tolerate ${key}:NoSchedule, ${effect}`,
      fix: `add the toleration { key: ${key}, operator: Exists, effect: NoSchedule }`,
      subject: key,
      at: below(pod, 'tolerations'),
    });
  };
  const follows = followsNodeManager(component);
  lacking(!follows, UNINITIALIZED_TAINT, ['true'], `which every new node carries until ${follows ? 'cloud-node-manager' : 'this very pod'} has run`);
  lacking(false, NOT_READY_TAINT, [''], 'so on a new cluster it waits for a CNI plugin');

  const needsControlPlane = kind === 'cloud-node-manager'
    ? !requiredLabel(pod, (key, values) => key.endsWith('kubernetes.io/os') && values.includes('windows'))
    : requiredLabel(pod, (key) => key === CONTROL_PLANE_ROLE || key === MASTER_ROLE);
  if (!needsControlPlane || !cluster.version || hasOwnNodeRoles(cluster, workload)) return;
  // kubeadm sets the old taint up to 1.24 and the new one from 1.24.
  const { minor } = cluster.version;
  for (const key of [...(minor <= 24 ? [MASTER_ROLE] : []), ...(minor >= 24 ? [CONTROL_PLANE_ROLE] : [])]) {
    lacking(minor !== 24 || ![MASTER_ROLE, CONTROL_PLANE_ROLE].some((role) => tolerates(pod, { key: role, values: ['', 'true'] })), key, ['', 'true'], 'yet it has to run on control-plane nodes');
  }
}

function checkNetwork({ title, cluster }: Component, { pod, container }: Workload, report: Report): void {
  const hostNetwork = read(pod, 'hostNetwork') === true;
  const policy = textAt(read(pod), 'dnsPolicy') ?? 'ClusterFirst';
  if (policy === 'ClusterFirstWithHostNet' || (policy === 'ClusterFirst' && !hostNetwork)) {
    report.error('bootstrap-network', {
      message: `with ${hostNetwork ? '' : 'no hostNetwork and '}dnsPolicy ${policy}, ${title} needs cluster DNS, which stays pending until it has initialised a node`,
      fix: 'set hostNetwork: true and dnsPolicy: Default',
      subject: hostNetwork ? 'dnsPolicy' : 'hostNetwork',
      at: below(pod, 'dnsPolicy'),
    });
  } else if (!hostNetwork) {
    const message = `${title} is on the pod network, so on a new cluster it waits for a CNI plugin`;
    report.warning('bootstrap-network', { message, fix: 'set hostNetwork: true', subject: 'hostNetwork', at: pod });
  }
  if (!hostNetwork || (cluster.version?.minor ?? 0) < 29) return;

  const noAddress = 'but from Kubernetes 1.29 a node without --node-ip has no address until this pod has run';
  listAt(read(container), 'env').forEach((variable, index) => {
    const field = textAt(variable, 'valueFrom', 'fieldRef', 'fieldPath') ?? '';
    if (!/^status\.(pod|host)IPs?$/.test(field)) return;
    report.warning('bootstrap-network', { message: `${title} reads ${field}, ${noAddress}`, fix: 'use a fixed address', subject: field, at: below(container, 'env', index) });
  });
  if (read(container, 'livenessProbe', 'httpGet') && !read(container, 'livenessProbe', 'httpGet', 'host')) {
    const message = `the liveness probe asks at the pod's address, ${noAddress}`;
    report.warning('bootstrap-network', { message, fix: 'give the probe host: 127.0.0.1', subject: 'livenessProbe', at: below(container, 'livenessProbe') });
  }
}

function checkApiAddress({ env, pod, container }: Workload, report: Report): void {
  const host = env.get('KUBERNETES_SERVICE_HOST');
  const fromKops = Object.keys(recordAt(pod.object, 'metadata', 'labels')).some((label) => label.includes('kops.k8s.io'));
  if ((host !== '127.0.0.1' && host !== 'localhost') || fromKops) return;
  report.warning('bootstrap-network', {
    message: `KUBERNETES_SERVICE_HOST is ${host}, which is in the API server's certificate on kops but not on kubeadm`,
    fix: "use the control plane's endpoint, unless the certificate has this address",
    subject: 'KUBERNETES_SERVICE_HOST',
    at: below(container, 'env'),
  });
}
