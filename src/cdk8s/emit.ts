import { Chart } from 'cdk8s';
import { Construct } from 'constructs';
import { KubeObject } from '../core/kube/object';
import { Plan, PlannedObject } from '../core/plan';
import { Report, RuleFinding, throwErrors } from '../core/report';
import { AppChecks } from './app-checks';
import { PlannedApiObject } from './planned-api-object';

/** `ApiObject.of` finds the child that is named Resource. */
const MAIN_OBJECTS = ['deployment', 'daemon-set', 'resource-set', 'feature', 'feature-membership'];
/** Go's YAML reader takes these for line breaks or refuses them, unless they are escaped. */
const NEEDS_ESCAPE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/;
export const RESOURCE_SET = Symbol.for('cluster-constructs.ClusterResourceSet');

export interface EmitOptions {
  /** Where an object goes, and in what form, if not below the construct as it is. */
  place?(planned: PlannedObject): { scope: Construct; object: KubeObject };
  /** The host's own findings, asked for at each synthesis. */
  findings?(): readonly RuleFinding[];
}

export interface Emitted<Outputs> {
  readonly children: ReadonlyMap<string, PlannedApiObject>;
  /** Throws the findings when the props left nothing to render. */
  outputs(): Outputs;
}

/** Writes a plan's objects and has them judged at synthesis. */
export function emit<Outputs>(construct: Construct, { rendered, findings, waivers }: Plan<Outputs>, options: EmitOptions = {}): Emitted<Outputs> {
  const planned = rendered?.objects ?? [];
  const children = new Map(planned.filter(({ judgedOnly }) => !judgedOnly).map((entry) => {
    const { scope, object } = options.place?.(entry) ?? { scope: construct, object: entry.object };
    return [entry.id, new PlannedApiObject(scope, MAIN_OBJECTS.includes(entry.id) ? 'Resource' : entry.id, object)];
  }));
  const judgedOnly = planned.flatMap((entry) => (entry.judgedOnly ? [entry.object] : []));
  const hostFindings = checkHost(construct, children.size > 0 ? JSON.stringify(planned) : '');

  AppChecks.of(construct).register({
    construct,
    cluster: rendered?.cluster,
    member: () => ({
      objects: [...[...children.values()].filter((child) => child.node.scope?.node.tryFindChild(child.node.id) === child).map((child) => child.final()), ...judgedOnly],
      findings: [...findings, ...hostFindings, ...options.findings?.() ?? []],
      waivers,
      destination: children.size > 0 ? Chart.of(construct) : undefined,
      role: rendered?.role,
    }),
  });
  return {
    children,
    outputs() {
      if (!rendered) throwErrors(findings, construct.node.path);
      return rendered?.outputs as Outputs;
    },
  };
}

function checkHost(construct: Construct, allText: string): RuleFinding[] {
  const report = new Report();
  const character = NEEDS_ESCAPE.exec(allText)?.[0];
  if (character !== undefined) {
    const code = `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
    report.error('prop-invalid', { message: `a prop holds the character ${code}, which cdk8s does not escape and kubectl would misread`, fix: 'remove it' });
  }
  if (construct.node.scopes.slice(0, -1).some((scope) => RESOURCE_SET in scope)) {
    const message = 'the scope is a ClusterResourceSet, so these objects would go to the management cluster';
    report.error('prop-conflict', { message, fix: 'give the props to ResourceSetPayload in the payload of the set' });
  }
  return report.findings;
}
