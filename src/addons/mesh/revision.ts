import { COMPONENT_ANNOTATION } from '../../core/kube/annotations';
import { KubeObject, nameOf, namespaceOf, valueAt } from '../../core/kube/object';
import { waiverAnnotation } from '../../core/kube/workload';
import { pendingIndexes } from '../../core/placeholder';
import { makePlan, Plan, PlannedObject, Rendered } from '../../core/plan';
import { checkedFields, tolerations } from '../../core/props/addon-shapes';
import { dnsLabel, labels, objectName } from '../../core/props/names';
import { boolean, integer, list, struct, text } from '../../core/props/shape';
import { Report } from '../../core/report';
import { Gate, Wait, waitsOf, withHashedName } from './gate';
import { attributesShape } from './membership';
import { explainCommand, MESH_GROUP, MESH_NAMESPACE, revisionName } from './names';
import { MeshGateOptions, MeshMembershipAttributes, MeshRevisionOptions } from './props';

export interface RevisionRequest {
  readonly options: MeshRevisionOptions;
  /** Unset when what was given as the membership is none. */
  readonly membership?: MeshMembershipAttributes;
}

export interface RevisionOutputs {
  readonly injectionLabels: Record<string, string>;
  readonly waitCommands: string[];
  readonly explainCommand: string;
}

/** In manual mode these cannot be applied before the definition exists. */
export const AFTER_DEFINITION = ['mesh-namespace', 'mesh-options', 'revision', 'ready-gate'];
export const REVISION_COMPONENT = 'mesh-revision';

const shape = struct<MeshRevisionOptions>({
  ...checkedFields,
  injectNamespaces: list(dnsLabel),
  gate: struct<MeshGateOptions>({
    enabled: boolean,
    image: text,
    namespace: dnsLabel,
    definitionTimeoutSeconds: integer(1, 86_400),
    readyTimeoutSeconds: integer(1, 86_400),
    nodeSelector: labels,
    tolerations,
    imagePullSecrets: list(objectName),
  }),
});

export function planRevision({ options, membership }: RevisionRequest): Plan<RevisionOutputs> {
  const plan = makePlan((value, path, report) => {
    shape(value, path, report);
    if (membership) return attributesShape(membership, 'membership', report);
    report.error('prop-invalid', {
      message: 'membership is not a MeshMembership, and Google installs the ControlPlaneRevision definition only in a cluster that is a member of a fleet',
      fix: 'pass what fleet.register(), fleet.registerExisting() or MeshMembership.fromAttributes() returns',
      subject: 'membership',
    });
  }, options, (_, report) => membership && render(options, membership, report));
  if (!plan.rendered) return plan;

  const objects = plan.rendered.objects.map((planned) => (planned.object.kind === 'Job' ? { ...planned, object: withHashedName(planned.object) } : planned));
  const { outputs } = plan.rendered;
  const jobs = objects.filter(({ object }) => object.kind === 'Job').map(({ object }) => waitForJob(object));
  const waitCommands = (jobs.length > 0 ? jobs : outputs.waitCommands).map((command) => `${command} || { echo 'To learn why, run: ${outputs.explainCommand}' >&2; false; }`);
  return { ...plan, rendered: { ...plan.rendered, objects, outputs: { ...outputs, waitCommands } } };
}

function render(options: MeshRevisionOptions, { cluster, fleetProject, management }: MeshMembershipAttributes, report: Report): Rendered<RevisionOutputs> {
  const { gate: { enabled = true, ...settings } = {}, injectNamespaces = [], waivers } = options;
  const channel = management?._choice.options;
  const { definition, ready } = waitsOf(settings);
  const gate = enabled ? new Gate(settings, cluster, fleetProject, report) : undefined;
  const injectionLabels: Record<string, string> = channel === undefined ? { 'istio-injection': 'enabled' } : { 'istio.io/rev': revisionName(channel) };
  checkNamespaces(injectNamespaces, settings.namespace ?? 'mesh-gate', report);

  const labelled = injectNamespaces.map((name, index) => sharedNamespace(`inject-${pendingIndexes(name).length > 0 ? index : name}`, name, injectionLabels));
  const jobs = channel === undefined ? [gate?.job('ready', [definition, ready], waivers)] : [gate?.job('definition', [definition], waivers), gate?.job('ready', [ready], waivers)];
  const manual = channel === undefined ? [] : revisionObjects(channel, waiverAnnotation(waivers));
  const byHand = (waits: Wait[]) => waits.flatMap(({ steps }) => steps).map(({ args }) => `kubectl ${args.join(' ')}`).join(' && ');
  return {
    cluster,
    role: 'mesh revision',
    objects: [...gate?.accessObjects(report) ?? [], jobs[0], ...labelled, ...manual, jobs[1]].filter((planned) => planned !== undefined),
    outputs: {
      injectionLabels,
      waitCommands: (channel === undefined ? [[definition, ready]] : [[definition], [ready]]).map(byHand),
      explainCommand: explainCommand(fleetProject),
    },
  };
}

function checkNamespaces(names: readonly string[], gateNamespace: string, report: Report): void {
  names.forEach((name, index) => {
    if (names.indexOf(name) === index && name !== gateNamespace && name !== MESH_NAMESPACE) return;
    const why = names.indexOf(name) === index ? 'belongs to the mesh itself' : 'is named twice';
    report.error('prop-invalid', { message: `injectNamespaces has ${name}, which ${why}`, fix: 'remove it' });
  });
}

function sharedNamespace(id: string, name: string, namespaceLabels?: Record<string, string>): PlannedObject {
  return { id, shared: true, object: { apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels: namespaceLabels } } };
}

function revisionObjects(channel: string, annotations: Record<string, string>): PlannedObject[] {
  const meshOptions = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'asm-options', namespace: MESH_NAMESPACE }, data: { ASM_OPTS: 'CNI=on' } };
  const revision = {
    apiVersion: `${MESH_GROUP}/v1beta1`,
    kind: 'ControlPlaneRevision',
    metadata: {
      name: revisionName(channel),
      namespace: MESH_NAMESPACE,
      labels: { [`${MESH_GROUP}/managed-cni-enabled`]: 'true' },
      annotations: { [COMPONENT_ANNOTATION]: REVISION_COMPONENT, ...annotations },
    },
    spec: { type: 'managed_service', channel },
  };
  return [sharedNamespace('mesh-namespace', MESH_NAMESPACE), { id: 'mesh-options', shared: true, object: meshOptions }, { id: 'revision', object: revision }];
}

function waitForJob(job: KubeObject): string {
  return `kubectl wait --for=condition=Complete job/${nameOf(job)} --namespace=${namespaceOf(job)} --timeout=${Number(valueAt(job, 'spec', 'activeDeadlineSeconds'))}s`;
}
