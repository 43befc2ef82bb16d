import { Manifest } from '../support/kubectl';

const SCALE = { scale: { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.replicas' } };

function openDefinition(apiVersion: string, kind: string, subresources = {}): Manifest {
  const [group, version] = apiVersion.split('/');
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { 'type': 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope: 'Namespaced', names: { kind, plural }, versions: [{ name: version, served: true, storage: true, schema, subresources }] },
  };
}

/** The kinds that the autoscaler watches, with no schema and no controller. */
export const DEFINITIONS = [
  ...['MachineDeployment', 'MachineSet', 'MachinePool'].map((kind) => openDefinition('cluster.x-k8s.io/v1beta1', kind, SCALE)),
  openDefinition('cluster.x-k8s.io/v1beta1', 'Machine'),
  openDefinition('infrastructure.cluster.x-k8s.io/v1beta1', 'DemoMachineTemplate'),
  openDefinition('autoscaling.x-k8s.io/v1', 'ProvisioningRequest'),
  openDefinition('autoscaling.x-k8s.io/v1alpha1', 'CapacityBuffer'),
];
