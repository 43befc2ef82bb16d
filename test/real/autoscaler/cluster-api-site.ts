import { AutoscalerProvider, ClusterApiAutoscalerOptions } from '../../../src';
import { named, Objects } from '../support/objects';
import { Site } from './site';

export const sizeAnnotation = (bound: 'min' | 'max') => `cluster.x-k8s.io/cluster-api-autoscaler-node-group-${bound}-size`;

/** The cluster and its namespace are both called `name`. Capacity is in the template alone, so the autoscaler has to read that too. */
export function clusterApiSite(objects: Objects, name: string, options: ClusterApiAutoscalerOptions = {}): Site {
  const template = { ...named('infrastructure.cluster.x-k8s.io/v1beta1', 'DemoMachineTemplate', 'workers', name), status: { capacity: { cpu: '4', memory: '16Gi' } } };
  const infrastructureRef = { apiVersion: template.apiVersion, kind: template.kind, name: 'workers' };
  const labels = { 'cluster.x-k8s.io/deployment-name': 'workers' };
  const group = {
    apiVersion: 'cluster.x-k8s.io/v1beta1',
    kind: 'MachineDeployment',
    metadata: { name: 'workers', namespace: name, annotations: { [sizeAnnotation('min')]: '0', [sizeAnnotation('max')]: '3' } },
    spec: { clusterName: name, replicas: 0, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { clusterName: name, infrastructureRef } } },
  };
  return {
    props: { cloudProvider: AutoscalerProvider.clusterApi(options) },
    objects: [template, group],
    hasGrown: async () => (await objects.get(group)).spec.replicas > 0,
  };
}
