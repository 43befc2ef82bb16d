import { CloudPermissions } from '../../core/credentials/cloud-permissions';
import { KubeObject, nonEmpty, textAt } from '../../core/kube/object';
import { waiverAnnotation } from '../../core/kube/workload';
import { makePlan, Plan, Rendered } from '../../core/plan';
import { checkedFields } from '../../core/props/addon-shapes';
import { annotations, dnsLabel, labels, objectName } from '../../core/props/names';
import { choice, jsonObject, list, noOptions, oneOf, required, struct } from '../../core/props/shape';
import { Report } from '../../core/report';
import { targetCluster } from '../../core/target-cluster';
import { toYaml } from '../../core/yaml';
import { planCloudControllerManager } from '../cloud-controller-manager/render';
import { planClusterAutoscaler } from '../cluster-autoscaler/render';
import { ClusterResourceSetProps, ResourceSetPayload, ResourceSetStrategy } from './props';

export interface ClusterResourceSetOutputs {
  readonly cloudPermissions: CloudPermissions;
}

const shape = struct<ClusterResourceSetProps>({
  ...checkedFields,
  name: required(objectName),
  namespace: required(dnsLabel),
  clusterSelector: required(labels),
  // Each payload checks its own props when it is planned.
  payload: required(list(choice('ResourceSetPayload', { cloudControllerManager: noOptions, clusterAutoscaler: noOptions, objects: noOptions }), 1)),
  secretNames: list(objectName),
  strategy: oneOf(Object.values(ResourceSetStrategy)),
  apiVersion: oneOf(['v1beta1', 'v1beta2']),
  labels,
  annotations,
});

const objectsShape = struct({ ...checkedFields, cluster: required(targetCluster), objects: required(list(jsonObject, 1)) });

export function planClusterResourceSet(props: ClusterResourceSetProps): Plan<ClusterResourceSetOutputs> {
  return makePlan(shape, props, render);
}

function render(props: ClusterResourceSetProps, report: Report): Rendered<ClusterResourceSetOutputs> | undefined {
  const plans = props.payload.map(planPayload);
  plans.forEach(({ findings }, index) => report.findings.push(...findings.map((finding) => ({ ...finding, message: `payload[${index}]: ${finding.message}` }))));
  const parts = plans.flatMap(({ rendered }) => rendered ?? []);
  if (parts.length === 0) return undefined;
  const { cluster } = parts[0];
  if (parts.some((part) => part.cluster !== cluster)) {
    report.error('prop-conflict', { message: 'payload is for more than one TargetCluster, but every selected Cluster gets all of it', fix: 'use one set for each TargetCluster' });
  }
  if (parts.some(({ objects }) => objects.some(({ judgedOnly }) => judgedOnly))) {
    report.error('prop-conflict', { message: 'a payload has installedByKops, which leaves nothing to deliver', fix: 'remove it' });
  }

  // Cluster API applies the keys in sorted order.
  const data = Object.fromEntries(parts.map(({ objects }, index) =>
    [`${String(index).padStart(3, '0')}.yaml`, objects.map(({ object }) => toYaml(object)).join('---\n')]));
  const metadata = (more: object = {}) => ({ name: props.name, namespace: props.namespace, labels: props.labels, annotations: nonEmpty({ ...props.annotations, ...more }) });
  const set = {
    apiVersion: `addons.cluster.x-k8s.io/${props.apiVersion ?? 'v1beta2'}`,
    kind: 'ClusterResourceSet',
    metadata: metadata(waiverAnnotation(props.waivers)),
    spec: {
      strategy: props.strategy ?? ResourceSetStrategy.RECONCILE,
      clusterSelector: { matchLabels: props.clusterSelector },
      resources: [...(props.secretNames ?? []).map((name) => ({ kind: 'Secret', name })), { kind: 'ConfigMap', name: props.name }],
    },
  };
  const union = (key: keyof CloudPermissions) => [...new Set(parts.flatMap(({ outputs }) => outputs.cloudPermissions[key]))].sort();
  return {
    cluster,
    objects: [{ id: 'config-map', object: { apiVersion: 'v1', kind: 'ConfigMap', metadata: metadata(), data } }, { id: 'resource-set', object: set }],
    outputs: { cloudPermissions: { actions: union('actions'), roles: union('roles') } },
  };
}

function planPayload({ _choice: made }: ResourceSetPayload): Plan<ClusterResourceSetOutputs> {
  if (made.kind === 'cloudControllerManager') return planCloudControllerManager(made.options);
  if (made.kind === 'clusterAutoscaler') return planClusterAutoscaler(made.options);
  return makePlan(objectsShape, { ...made.options, patches: undefined }, ({ cluster, objects }, report) => {
    objects.forEach((object, index) => checkDeliverable(object, `objects[${index}]`, report));
    const planned = report.hasErrors ? [] : objects.map((object) => ({ id: '', object }));
    return { cluster, objects: planned, outputs: { cloudPermissions: { actions: [], roles: [] } } };
  });
}

function checkDeliverable(object: KubeObject, path: string, report: Report): void {
  if (object.kind === 'Secret') {
    report.error('prop-invalid', { message: `${path} is a Secret, which would end up in a ConfigMap`, fix: 'deliver it through secretNames' });
  } else if (!textAt(object, 'apiVersion') || !textAt(object, 'kind') || !textAt(object, 'metadata', 'name')) {
    report.error('prop-invalid', { message: `${path} lacks apiVersion, kind or metadata.name`, fix: 'give a whole Kubernetes object' });
  }
}
