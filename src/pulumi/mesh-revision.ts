import type * as kubernetes from '@pulumi/kubernetes';
import * as pulumi from '@pulumi/pulumi';
import { MeshRevisionOptions } from '../addons/mesh/props';
import { planRevision, RevisionOutputs, RevisionRequest } from '../addons/mesh/revision';
import { isRecord } from '../core/kube/object';
import { Plan } from '../core/plan';
import { Report } from '../core/report';
import { createChildren } from './children';
import { Lifted } from './lifted';
import { MeshMembership } from './mesh-fleet';
import { StagedPlan } from './staged-plan';

export type MeshControlPlaneRevisionArgs = Lifted<MeshRevisionOptions> & {
  /** The cluster's membership, which also decides the mode and the channel. */
  readonly membership: MeshMembership;
};

const QUIET_MILLISECONDS = 5000;

function planForPulumi(request: RevisionRequest): Plan<RevisionOutputs> {
  const plan = planRevision(request);
  const report = new Report([...plan.findings]);
  if (plan.rendered && request.options.gate?.enabled === false) {
    const effect = request.membership?.management?._choice.kind === 'manual' ? 'an update fails unless the definition exists within a minute' : 'workloads may start without sidecars';
    report.warning('mesh-order', { message: `with the gate off, nothing waits for Google, so ${effect}`, fix: 'leave the gate on for a new cluster' });
  }
  return { ...plan, findings: report.findings };
}

/** A cluster's managed mesh. Whatever `dependsOn` this component waits until the mesh is ready. */
export class MeshControlPlaneRevision extends pulumi.ComponentResource {
  /** The labels that give a namespace's pods their sidecars. They resolve once the mesh is ready. */
  public readonly injectionLabels: pulumi.Output<Record<string, string>>;
  /** Every child, by the end of its name. */
  public readonly resources: Readonly<Record<string, pulumi.CustomResource>>;
  /** In manual mode, the Job that waits for the definition. */
  public readonly definitionGate?: kubernetes.batch.v1.Job;
  /** The Job that waits for `Reconciled`. */
  public readonly readyGate?: kubernetes.batch.v1.Job;
  /** In manual mode, the ControlPlaneRevision. */
  public readonly revision?: kubernetes.apiextensions.CustomResource;

  public constructor(name: string, args: MeshControlPlaneRevisionArgs, opts?: pulumi.ComponentResourceOptions) {
    super('cluster-constructs:index:MeshControlPlaneRevision', name, {}, opts);
    const { membership: given, ...options } = args ?? {};
    const membership = isRecord(given) && !pulumi.Output.isInstance(given) && '_attributes' in given ? given : undefined;
    const staged = new StagedPlan(this, name, { options, membership: membership?._attributes }, planForPulumi);
    const after = Object.values(membership?.resources ?? {});
    const children = createChildren(this, name, staged, opts, after);
    this.resources = Object.fromEntries(children);
    this.definitionGate = children.get('definition-gate') as this['definitionGate'];
    this.readyGate = children.get('ready-gate') as this['readyGate'];
    this.revision = children.get('revision') as this['revision'];

    const last = this.readyGate ?? this.revision ?? membership?.featureMembership;
    this.injectionLabels = pulumi.all([staged.output('injectionLabels'), last?.urn]).apply(([labels]) => labels);
    if (last && !pulumi.runtime.isDryRun()) this.explainLongWait([...children.values(), last][0], last, staged.output('explainCommand'));
    this.registerOutputs({});
  }

  /** The provider's own timeout message cannot be changed, so the advice is logged while the wait lasts. */
  private explainLongWait(first: pulumi.CustomResource, last: pulumi.CustomResource, command: pulumi.Output<string>): void {
    pulumi.all([first.urn, command, pulumi.isSecret(command)]).apply(([, text, secret]) => {
      const advice = `Waiting for Google to provision the mesh. If this times out, run: ${secret ? text.replace(/\S+$/, 'FLEET_PROJECT') : text}`;
      const timer = setTimeout(() => void pulumi.log.info(advice, this), QUIET_MILLISECONDS).unref();
      last.urn.apply(() => clearTimeout(timer));
    });
  }
}
