import { Argument } from '../../core/flags/command-line';
import { below, KubeObject, listAt, locate, Location, read, textAt } from '../../core/kube/object';
import { Report } from '../../core/report';
import { readObjects } from '../input/documents';
import { Installed } from './found-cluster';
import { extraArgs, flagArgument, SECTIONS } from './kubeadm-args';

const ARGS_PATH = /\/(?:(apiServer|controllerManager|scheduler)\/extraArgs|kubeletExtraArgs)(?:\/([^/]+))?$/;

function operationsOf(clusterClass: KubeObject): { at: Location; conditional: boolean }[] {
  const each = (at: Location, field: string) => listAt(read(at), field).map((_, index) => below(at, field, index));
  return each(locate(clusterClass, 'spec'), 'patches').flatMap((patch) => each(patch, 'definitions')
    .flatMap((definition) => each(definition, 'jsonPatches'))
    .filter((at) => ARGS_PATH.test(textAt(read(at), 'path') ?? ''))
    .map((at) => ({ at, conditional: read(patch, 'enabledIf') !== undefined })));
}

export function removesArguments(clusterClass: KubeObject): boolean {
  return operationsOf(clusterClass).some(({ at }) => read(at, 'op') === 'remove');
}

/** The flags that a ClusterClass's patches add. */
export function patchedArguments(clusterClass: KubeObject): Installed[] {
  return operationsOf(clusterClass).filter(({ at }) => read(at, 'op') !== 'remove').map(({ at, conditional }) => {
    const [, section, key] = ARGS_PATH.exec(textAt(read(at), 'path') ?? '') ?? [];
    return { kind: SECTIONS[section] ?? 'kubelet', args: argumentsOf(at, key), at, conditional };
  });
}

function argumentsOf(operation: Location, key: string | undefined): Argument[] {
  const isItem = key !== undefined && /^(-|\d+)$/.test(key);
  const [value, template] = [read(operation, 'value'), textAt(read(operation), 'valueFrom', 'template')];
  if (key !== undefined && !isItem) return [flagArgument(key, value ?? {}, below(operation, 'path'))];
  if (value !== undefined) {
    return isItem ? [flagArgument(textAt(value, 'name') ?? '', read(operation, 'value', 'value'), below(operation, 'value'))] : extraArgs(below(operation, 'value'), undefined, new Report());
  }

  const at = below(operation, 'valueFrom', 'template');
  const { objects, faults } = readObjects({ text: template?.replace(/\{\{[^{}]*\}\}/g, '${TEMPLATE}') ?? '' });
  if (faults.length > 0 || objects.length === 0) return [{ text: '{{ … }}', unresolved: '{{ … }}', at }];
  return objects.flatMap((object) => ('name' in object && 'value' in object
    ? flagArgument(String(object.name), object.value, at)
    : Object.entries(object).map(([name, item]) => flagArgument(name, item, at))));
}
