import { Workload } from '../../core/component';
import { Argument } from '../../core/flags/command-line';
import { expandReferences } from '../../core/kube/env-references';
import { below, isRecord, KubeObject, listAt, locate, Location, namespaceOf, Path, read, textAt, valueAt } from '../../core/kube/object';
import { pendingIndexes, templatePlaceholder } from '../../core/placeholder';

const IN_TEMPLATE = ['spec', 'template'];
const TEMPLATE_PATHS = new Map<unknown, Path>([
  ['Pod', []],
  ...['Deployment', 'DaemonSet', 'StatefulSet', 'ReplicaSet', 'ReplicationController', 'Job'].map((kind) => [kind, IN_TEMPLATE] as const),
]);

/** Where the object's pod template is, if it has one. */
export function templateOf(object: KubeObject): Location | undefined {
  const path = TEMPLATE_PATHS.get(object.kind);
  return path && locate(object, ...path);
}

export function containersOf(template: Location): Location[] {
  return listAt(read(template), 'spec', 'containers').map((_, index) => below(template, 'spec', 'containers', index));
}

export function workloadAt(template: Location, container: Location): Workload {
  const env = new Map<string, string | undefined>();
  const openEnv = listAt(read(container), 'envFrom').length > 0;
  for (const variable of listAt(read(container), 'env')) {
    const value = valueAt(variable, 'valueFrom') || isRecord(valueAt(variable, 'value')) ? undefined : resolve(String(valueAt(variable, 'value') ?? ''), { env, openEnv });
    env.set(textAt(variable, 'name') ?? '', value?.unresolved === undefined ? value?.text : undefined);
  }
  const { object } = template;
  return { kind: String(object.kind), namespace: namespaceOf(object), template, pod: below(template, 'spec'), container, env, openEnv };
}

/** The container's `command` or `args`, as the process gets them. */
export function wordsOf(workload: Workload, field: 'command' | 'args'): Argument[] {
  return listAt(read(workload.container), field).map((word, index) => {
    const at = below(workload.container, field, index);
    // An unquoted {{ x }} parses as a mapping.
    return isRecord(word) ? { text: '{{ … }}', unresolved: '{{ … }}', at } : { ...resolve(String(word ?? ''), workload), at };
  });
}

/** An argument that an installer writes into a static pod of its own. */
export function installerArgument(text: string, at: Location): Argument {
  return { ...resolve(text, { env: new Map(), openEnv: false }), at };
}

/** The part of a text that another tool is yet to fill in. */
function unresolvedPart(text: string): string | undefined {
  return pendingIndexes(text).length > 0 ? text : templatePlaceholder(text);
}

function resolve(written: string, { env, openEnv }: Pick<Workload, 'env' | 'openEnv'>): Argument {
  let atRunTime: string | undefined;
  const text = expandReferences(written, (name) => {
    if (env.has(name) ? env.get(name) === undefined : openEnv || /_(HOST|PORT)$/.test(name)) atRunTime = `$(${name})`;
    return env.get(name);
  });
  return { text, unresolved: unresolvedPart(text) ?? atRunTime };
}
