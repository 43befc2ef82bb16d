import { KubeObject } from '../../core/kube/object';
import { oneOf } from '../../core/props/shape';
import { Report, throwErrors } from '../../core/report';
import { ExtraArg } from './props';

export function extraArgsList(args: readonly string[]): ExtraArg[] {
  return args.map((argument) => ({ name: argument.slice(2, argument.indexOf('=')), value: argument.slice(argument.indexOf('=') + 1) }));
}

export function extraArgsMap(list: readonly ExtraArg[], where: string): Record<string, string> {
  const report = new Report();
  for (const name of new Set(list.map((entry) => entry.name).filter((each, index, names) => names.indexOf(each) !== index))) {
    report.error('prop-conflict', { message: `--${name} is given more than once, which a map of extraArgs cannot hold`, fix: 'use the list form, or give the flag once' });
  }
  throwErrors(report.findings, where);
  return Object.fromEntries(list.map(({ name, value }) => [name, value]));
}

export function kubeadmControlPlaneFragment(list: readonly ExtraArg[], apiVersion: string, where: string): KubeObject {
  const report = new Report();
  oneOf(['v1beta1', 'v1beta2'])(apiVersion, 'apiVersion', report);
  throwErrors(report.findings, where);
  // v1beta2 refuses an empty list, and an empty object around it.
  if (list.length === 0) return { spec: {} };
  const extraArgs = apiVersion === 'v1beta1' ? extraArgsMap(list, where) : list;
  return { spec: { kubeadmConfigSpec: { clusterConfiguration: { controllerManager: { extraArgs } } } } };
}
