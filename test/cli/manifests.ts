export const SCHEDULER = 'registry.k8s.io/kube-scheduler:v1.34.3';
export const AUTOSCALER = 'registry.k8s.io/autoscaling/cluster-autoscaler';
export const AWS_CONTROLLER = 'registry.k8s.io/provider-aws/cloud-controller-manager';
export const WAIVERS = 'cluster-constructs/waivers';

/** Its one error is on line 11. */
export const SCHEDULER_POD = `apiVersion: v1
kind: Pod
metadata:
  name: scheduler
spec:
  containers:
    - name: main
      image: ${SCHEDULER}
      command:
        - kube-scheduler
        - --port=0
`;
export const SOUND_POD = SCHEDULER_POD.replace('--port=0', '--v=2');

export const indent = (text: string, width: number) => text.replace(/^(?=.)/gm, ' '.repeat(width));

export function pod(container: object, spec = {}, metadata = {}) {
  return { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'it', namespace: 'kube-system', ...metadata }, spec: { containers: [{ name: 'main', ...container }], ...spec } };
}

export function workload(container: object, spec = {}, kind = 'Deployment') {
  const { metadata, spec: podSpec } = pod(container, spec);
  return { apiVersion: 'apps/v1', kind, metadata, spec: { template: { spec: podSpec } } };
}

export function autoscaler(tag: string, ...flags: string[]) {
  return workload({ image: `${AUTOSCALER}:${tag}`, command: ['/cluster-autoscaler', '--cloud-provider=aws', '--nodes=1:3:workers', ...flags] }, { serviceAccountName: 'it' });
}

export const BOOTS = { hostNetwork: true, tolerations: [{ operator: 'Exists' }], serviceAccountName: 'it' };

export function awsController(tag = 'v1.34.3', flags = ['--configure-cloud-routes=false'], spec = {}) {
  return workload({ image: `${AWS_CONTROLLER}:${tag}`, args: ['--cloud-provider=aws', ...flags] }, { ...BOOTS, ...spec }, 'DaemonSet');
}

/** Everything in these API groups, for the service account `it`. */
export function grant(...apiGroups: string[]): object[] {
  const apiVersion = 'rbac.authorization.k8s.io/v1';
  return [
    { apiVersion, kind: 'ClusterRole', metadata: { name: 'it' }, rules: [{ apiGroups, resources: ['*'], verbs: ['*'] }] },
    { apiVersion, kind: 'ClusterRoleBinding', metadata: { name: 'it' }, roleRef: { kind: 'ClusterRole', name: 'it' }, subjects: [{ kind: 'ServiceAccount', name: 'it', namespace: 'kube-system' }] },
  ];
}

export function kubeadm(api: string, kind: string, fields: object) {
  return { apiVersion: `kubeadm.k8s.io/${api}`, kind, ...fields };
}

export function kops(kubernetesVersion: string, spec: object) {
  return { apiVersion: 'kops.k8s.io/v1alpha2', kind: 'Cluster', metadata: { name: 'dev.k8s.local' }, spec: { kubernetesVersion, cloudProvider: 'gce', ...spec } };
}

export const asList = (flags: Record<string, string>) => Object.entries(flags).map(([name, value]) => ({ name, value }));

/** A Cluster labelled `ccm: external`, and its control plane. */
export function clusterApi(name: string, version: string, kubeadmConfigSpec: object, api = 'v1beta1'): object[] {
  return [
    { apiVersion: `cluster.x-k8s.io/${api}`, kind: 'Cluster', metadata: { name, labels: { ccm: 'external' } }, spec: { controlPlaneRef: { kind: 'KubeadmControlPlane', name: `${name}-plane` } } },
    { apiVersion: `controlplane.cluster.x-k8s.io/${api}`, kind: 'KubeadmControlPlane', metadata: { name: `${name}-plane` }, spec: { version, kubeadmConfigSpec } },
  ];
}

export const EXTERNAL_KUBELET = { initConfiguration: { nodeRegistration: { kubeletExtraArgs: { 'cloud-provider': 'external' } } } };

export function resourceSet(kind: 'ConfigMap' | 'Secret', payload: string, ccm = 'external'): object[] {
  const content = kind === 'Secret' ? { type: 'addons.cluster.x-k8s.io/resource-set', data: { all: Buffer.from(payload).toString('base64') } } : { data: { all: payload } };
  return [
    { apiVersion: 'addons.cluster.x-k8s.io/v1beta1', kind: 'ClusterResourceSet', metadata: { name: 'addons' }, spec: { clusterSelector: { matchLabels: { ccm } }, resources: [{ kind, name: 'addons' }] } },
    { apiVersion: 'v1', kind, metadata: { name: 'addons' }, ...content },
  ];
}
