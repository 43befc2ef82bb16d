/** A controller manager that starts up to 1.30, with a flag that 1.31 removed. */
export const OLD_FLAG = 'volume-host-cidr-denylist';

export function controllerManagerPod(version: string) {
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'kube-controller-manager', namespace: 'kube-system' },
    spec: {
      hostNetwork: true,
      containers: [{
        name: 'kube-controller-manager',
        image: `registry.k8s.io/kube-controller-manager:v${version}`,
        command: ['kube-controller-manager', `--${OLD_FLAG}=10.0.0.0/8`],
      }],
    },
  };
}

export const MANIFESTS = {
  'sound.yaml': JSON.stringify(controllerManagerPod('1.30.0')),
  'broken.yaml': JSON.stringify(controllerManagerPod('1.34.0')),
};
