import { chooseRelease } from '../../catalog/release-choice';
import { chooseFlags, containerArguments } from '../../core/flags/flag-layers';
import { Identity } from '../../core/kube/identity';
import { joinParts } from '../../core/kube/pod-parts';
import { NOT_WINDOWS, workloadObject } from '../../core/kube/workload';
import { PlannedObject } from '../../core/plan';
import { Report } from '../../core/report';
import { apiServerParts } from './bootstrap';
import { NODE_MANAGER_PERMISSIONS } from './permissions';
import { CloudControllerManagerProps } from './props';

const BINARY = 'azure-cloud-node-manager';

export function nodeManagerObjects(props: CloudControllerManagerProps, release: string, writesRoutes: boolean, report: Report): PlannedObject[] {
  const { image, flags, pod: own } = props.nodeManager ?? {};
  const runnable = chooseRelease(BINARY, { cluster: props.cluster, image, version: image === undefined ? release : undefined }, report);
  if (!runnable) return [];

  const { namespace, labels, annotations, imagePullSecrets, imagePullPolicy, createRbac } = props.pod ?? {};
  const identity = new Identity(BINARY, { namespace, labels, annotations, imagePullSecrets, imagePullPolicy, createRbac, ...own });
  if (own?.replicas !== undefined) {
    report.error('prop-conflict', { message: 'nodeManager.pod.replicas is set, but the node manager runs on every node', fix: 'remove it' });
  }
  const layers = { defaults: { 'wait-routes': writesRoutes || undefined }, typed: {}, props: { flags, pod: own, logLevel: flags?.v === undefined ? props.logLevel : undefined }, ...runnable };
  const chosen = chooseFlags(layers, report);
  const workload = workloadObject(identity, {
    kind: 'DaemonSet',
    containerName: 'cloud-node-manager',
    runnable,
    args: [...(chosen.has('node-name') ? [] : ['--node-name=$(NODE_NAME)']), ...containerArguments(chosen, layers, report)],
    parts: joinParts({ env: [{ name: 'NODE_NAME', valueFrom: { fieldRef: { fieldPath: 'spec.nodeName' } } }] }, apiServerParts(props.apiServer)),
    waivers: props.waivers,
    hostNetwork: true,
    dnsPolicy: 'Default',
    priorityClassName: 'system-node-critical',
    tolerations: [{ operator: 'Exists' }],
    placement: NOT_WINDOWS,
    requests: { cpu: '50m', memory: '50Mi' },
  }, report);
  return [...identity.accessObjects(NODE_MANAGER_PERMISSIONS, report), { id: 'daemon-set', object: workload }]
    .map(({ id, object }) => ({ id: `node-manager-${id}`, object }));
}
