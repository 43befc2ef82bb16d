import { Identity } from '../../core/kube/identity';
import { KubeObject } from '../../core/kube/object';
import { hasPlaceholder } from '../../core/placeholder';
import { Report } from '../../core/report';
import { suggest } from '../../core/wording';
import { toYaml } from '../../core/yaml';
import { CloudDefinition, CloudSetup, escapePattern } from './cloud';
import { NodeGroupPriority } from './props';

export const PRIORITIES_NAME = 'cluster-autoscaler-priority-expander';

export function prioritiesConfigMap(
  priorities: readonly NodeGroupPriority[],
  cloud: CloudDefinition<unknown>,
  { groups = [], discovery = [] }: CloudSetup,
  metadata: ReturnType<Identity['metadata']>,
  report: Report,
): KubeObject {
  const namesOf = (name: string) => {
    const matching = groups.filter((group) => group.name === name || group.alias === name);
    const known = groups.flatMap((group) => group.alias ?? group.name);
    if (matching.length === 0 && groups.length > 0 && discovery.length === 0 && ![name, ...known].some(hasPlaceholder)) {
      report.warning('expander-priorities', { message: `priorities names ${name}, which is none of the node groups`, fix: suggest(name, known, 'name one of them'), subject: name });
    }
    return matching.length > 0 ? matching.map((group) => group.name) : [name];
  };
  const patternsOf = new Map<number, string[]>();
  for (const { priority, names = [], patterns = [] } of [...priorities].sort((left, right) => right.priority - left.priority)) {
    const exact = names.flatMap(namesOf).map((name) => cloud.idPattern(escapePattern(name)));
    patternsOf.set(priority, [...patternsOf.get(priority) ?? [], ...exact, ...patterns]);
  }
  // The keys have to be integers, which those of an object are not.
  const text = [...patternsOf].map(([priority, patterns]) => `${priority}:\n${toYaml(patterns).replace(/^(?=.)/gm, '  ')}`).join('');
  return { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { priorities: text } };
}
