import { Component } from '../../core/component';

/** Whether the binary reads a `--config` file, which we do not see. */
export function readsConfigFile({ line }: Pick<Component, 'line'>): boolean {
  return line.has('config') && !line.lacks('config');
}

/** kube-proxy parses its flags, and then puts the file in their place. */
export function ignoresFlags(component: Pick<Component, 'kind' | 'line'>): boolean {
  return component.kind === 'kube-proxy' && readsConfigFile(component);
}

/** Whether the line decides this flag: it is given, or neither a file nor an installer can replace its default. */
export function isSettled(component: Pick<Component, 'line' | 'partial'>, name: string): boolean {
  return component.line.has(name) || (!component.partial && !readsConfigFile(component) && component.line.unknowns.length === 0);
}
