import { Chart } from 'cdk8s';
import { Construct } from 'constructs';
import { Plan } from '../core/plan';
import { Report, RuleFinding, throwErrors } from '../core/report';
import { NEEDS_ESCAPE } from '../core/yaml';
import { AppChecks } from './app-checks';
import { PlannedApiObject } from './planned-api-object';

const MAIN_OBJECTS = ['deployment', 'daemon-set', 'resource-set'];
export const RESOURCE_SET = Symbol.for('cluster-constructs.ClusterResourceSet');

/** Writes a plan's objects below `construct` and has them judged at synthesis. Returns a reader of the plan's outputs. */
export function emit<Outputs>(construct: Construct, { rendered, findings, waivers }: Plan<Outputs>): () => Outputs {
  const planned = rendered?.objects ?? [];
  // `ApiObject.of` finds the child that is named Resource.
  const children = planned.flatMap(({ id, object, judgedOnly }) =>
    (judgedOnly ? [] : new PlannedApiObject(construct, MAIN_OBJECTS.includes(id) ? 'Resource' : id, object)));
  const judgedOnly = planned.flatMap((entry) => (entry.judgedOnly ? [entry.object] : []));
  const hostFindings = checkHost(construct, children.length > 0 ? JSON.stringify(planned) : '');

  AppChecks.of(construct).register({
    construct,
    cluster: rendered?.cluster,
    member: () => ({
      objects: [...children.filter((child) => construct.node.tryFindChild(child.node.id) === child).map((child) => child.final()), ...judgedOnly],
      findings: [...findings, ...hostFindings],
      waivers,
      destination: children.length > 0 ? Chart.of(construct) : undefined,
    }),
  });
  return () => {
    if (!rendered) throwErrors(findings, construct.node.path);
    return rendered?.outputs as Outputs;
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
    report.error('prop-conflict', { message, fix: 'give the props to Payload in the payload of the set' });
  }
  return report.findings;
}
