import { createHash } from 'node:crypto';
import { defaultImage, describeMinors } from '../../catalog/images';
import { formatImage, throughMirror } from '../../core/image-reference';
import { COMPONENT_ANNOTATION } from '../../core/kube/annotations';
import { Identity } from '../../core/kube/identity';
import { KubeObject, nameOf, nonEmpty, recordAt } from '../../core/kube/object';
import { waiverAnnotation } from '../../core/kube/workload';
import { derive } from '../../core/placeholder';
import { PlannedObject } from '../../core/plan';
import { Waiver } from '../../core/props/addon-props';
import { Report } from '../../core/report';
import { TargetCluster } from '../../core/target-cluster';
import { explainCommand, GATE_COMPONENT, MESH_GROUP, MESH_NAMESPACE, REVISIONS } from './names';
import { MeshGateOptions } from './props';

/** `--for=create` with `--all` needs it. */
export const OLDEST_KUBECTL = 33;
const ESTABLISHED_SECONDS = 60;
const READ = ['get', 'list', 'watch'];

/** One `kubectl wait`. */
export interface Step {
  readonly name: string;
  readonly args: readonly string[];
}

/** Steps that share one deadline. */
export interface Wait {
  readonly steps: readonly Step[];
  readonly seconds: number;
}

/** Each step fails at once if the one before it has not passed, so they run in this order. */
export function waitsOf({ definitionTimeoutSeconds = 1200, readyTimeoutSeconds = 1800 }: MeshGateOptions): Record<'definition' | 'ready', Wait> {
  const step = (name: string, condition: string, target: string[], seconds: number) => ({ name, args: ['wait', `--for=${condition}`, ...target, `--timeout=${seconds}s`] });
  const definition = [`crd/${REVISIONS}`];
  // Google picks the name in automatic mode.
  const revision = [REVISIONS, '--all', `--namespace=${MESH_NAMESPACE}`];
  return {
    definition: {
      steps: [step('definition-exists', 'create', definition, definitionTimeoutSeconds), step('definition-served', 'condition=Established', definition, ESTABLISHED_SECONDS)],
      seconds: definitionTimeoutSeconds,
    },
    ready: {
      steps: [step('revision-exists', 'create', revision, readyTimeoutSeconds), step('revision-reconciled', 'condition=Reconciled', revision, readyTimeoutSeconds)],
      seconds: readyTimeoutSeconds,
    },
  };
}

export class Gate {
  private readonly identity: Identity;
  private readonly image: string;

  public constructor(private readonly options: MeshGateOptions, cluster: TargetCluster, private readonly fleetProject: string, report: Report) {
    this.identity = new Identity(GATE_COMPONENT, { namespace: options.namespace ?? GATE_COMPONENT });
    const official = defaultImage('kubectl', Math.max(cluster._version.minor, OLDEST_KUBECTL));
    this.image = options.image ?? (official ? formatImage(throughMirror(official, cluster._props.imageMirror)) : '');
    if (this.image === '') {
      const message = `the catalog has no kubectl image for Kubernetes 1.${cluster._version.minor}; it has them for ${describeMinors('kubectl')}`;
      report.error('release-unavailable', { message, fix: 'give gate.image' });
    }
    if (/^(istio-system|default|kube-.*)$/.test(this.identity.namespace)) {
      report.error('prop-conflict', { message: `gate.namespace is ${this.identity.namespace}, which the gate would own and one day delete`, fix: 'name a namespace of its own' });
    }
  }

  /** The namespace, and an account that may read the definition and the revisions. */
  public accessObjects(report: Report): PlannedObject[] {
    const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: this.identity.metadata({ name: this.identity.namespace, namespace: undefined }) };
    const access = this.identity.accessObjects([
      { group: 'apiextensions.k8s.io', resource: 'customresourcedefinitions', name: REVISIONS, verbs: READ, vital: READ },
      { group: MESH_GROUP, resource: 'controlplanerevisions', verbs: READ, vital: READ },
    ], report);
    return [{ id: 'namespace', object: namespace }, ...access].map(({ id, object }) => ({ id: `gate-${id}`, object }));
  }

  /** The image has no shell, so each step is a container. It has no time to live, or the next apply would run it again. */
  public job(purpose: 'definition' | 'ready', waits: readonly Wait[], waivers: readonly Waiver[] | undefined): PlannedObject {
    const { namespace, account, selector } = this.identity;
    const containers = waits.flatMap(({ steps }) => steps).map(({ name, args }) => ({
      name,
      image: this.image,
      command: ['kubectl'],
      args,
      resources: { requests: { cpu: '50m', memory: '64Mi' } },
      securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ['ALL'] } },
    }));
    const annotations = {
      [COMPONENT_ANNOTATION]: GATE_COMPONENT,
      'cluster-constructs/on-timeout': `To learn why Google is not done, run: ${explainCommand(this.fleetProject)}`,
      ...waiverAnnotation(waivers),
    };
    const object = {
      apiVersion: 'batch/v1',
      kind: 'Job',
      metadata: this.identity.metadata({ name: `mesh-${purpose}`, namespace, annotations }),
      spec: {
        // A passing fault of the API server ends a wait.
        backoffLimit: 4,
        activeDeadlineSeconds: waits.reduce((sum, { seconds }) => sum + seconds, 0),
        template: {
          metadata: { labels: { ...selector, 'sidecar.istio.io/inject': 'false' } },
          spec: {
            serviceAccountName: account,
            restartPolicy: 'Never',
            nodeSelector: this.options.nodeSelector,
            tolerations: nonEmpty(this.options.tolerations),
            imagePullSecrets: nonEmpty(this.options.imagePullSecrets?.map((name) => ({ name }))),
            securityContext: { runAsNonRoot: true, runAsUser: 65534, seccompProfile: { type: 'RuntimeDefault' } },
            initContainers: containers.slice(0, -1),
            containers: containers.slice(-1),
          },
        },
      },
    };
    return { id: `${purpose}-gate`, object };
  }
}

/** A Job's template cannot change, so a changed one needs a new name. */
export function withHashedName(job: KubeObject): KubeObject {
  const hash = derive(JSON.stringify(job.spec), (spec) => createHash('sha256').update(spec).digest('hex').slice(0, 8));
  return { ...job, metadata: { ...recordAt(job, 'metadata'), name: `${nameOf(job)}-${hash}` } };
}
