import { abandonedState } from '../../catalog/registries';
import { ControlPlaneKind } from '../../core/component';
import { Argument } from '../../core/flags/command-line';
import { below, isRecord, Location, read, recordAt, textAt, valueAt } from '../../core/kube/object';
import { Report } from '../../core/report';
import { installerArgument } from '../sources/containers';
import { Installed } from './found-cluster';

export const SECTIONS: Readonly<Record<string, ControlPlaneKind>> = { apiServer: 'kube-apiserver', controllerManager: 'kube-controller-manager', scheduler: 'kube-scheduler' };

/** The shape that an API version wants of `extraArgs`; unset where either may be right. */
export type ArgsShape = 'map' | 'list' | undefined;

export function flagArgument(name: string, value: unknown, at: Location): Argument {
  // An unquoted {{ x }} parses as a mapping.
  return installerArgument(`--${name}=${typeof value === 'object' && value !== null ? '{{ … }}' : value ?? ''}`, at);
}

export function extraArgs(at: Location, shape: ArgsShape, report: Report): Argument[] {
  const given = read(at);
  if (!Array.isArray(given) && !isRecord(given)) return [];
  const entries = Array.isArray(given)
    ? given.map((entry, index) => ({ name: textAt(entry, 'name') ?? '', value: valueAt(entry, 'value'), at: below(at, index, 'name') }))
    : Object.entries(given).map(([name, value]) => ({ name, value, at: below(at, name) }));
  const field = String(at.path.at(-1));
  if (shape !== undefined && Array.isArray(given) !== (shape === 'list')) {
    report.about(at).error('installer-config', {
      message: `${field} is a ${shape === 'list' ? 'map' : 'list'}, and ${at.object.apiVersion} takes a ${shape}`,
      fix: shape === 'list' ? 'write a list of { name, value }' : 'write a map from name to value',
      subject: field,
    });
  }
  for (const { name, value, at: place } of entries) {
    if (typeof value !== 'number' && typeof value !== 'boolean') continue;
    report.about(place).error('installer-config', { message: `${field} gives ${name} the ${typeof value} ${value}, not a string`, fix: 'put the value in quotes', subject: name });
  }
  return entries.map(({ name, value, at: place }) => flagArgument(name, value, place));
}

/** @param podRanges Where the installer is told the pod range, which makes it allocate. */
export function clusterConfiguration(at: Location, shape: ArgsShape, podRanges: Location, report: Report): Installed[] {
  checkRepository(below(at, 'imageRepository'), report);
  return Object.entries(SECTIONS).flatMap(([section, kind]) => {
    const given = extraArgs(below(at, section, 'extraArgs'), shape, report);
    const ranges = kind === 'kube-controller-manager' ? [read(podRanges) ?? []].flat().join(',') : '';
    const added = ranges === '' ? [] : [flagArgument('allocate-node-cidrs', true, podRanges), flagArgument('cluster-cidr', ranges, podRanges)];
    const kept = added.filter(({ text }) => !given.some((argument) => argument.text.startsWith(text.slice(0, text.indexOf('=') + 1))));
    return read(at, section) === undefined && kept.length === 0 ? [] : { kind, args: [...kept, ...given], at: below(at, section) };
  });
}

function checkRepository(at: Location, report: Report): void {
  const repository = textAt(read(at));
  const abandoned = repository && abandonedState(`${repository}/kube-apiserver`);
  if (!abandoned) return;
  report.about(at).error('image-frozen', { message: `imageRepository ${repository} cannot be relied on: ${abandoned}`, fix: 'leave it out, or name a mirror', subject: repository });
}

export function nodeRegistration(at: Location, shape: ArgsShape, report: Report): Installed[] {
  const place = below(at, 'nodeRegistration');
  return read(place) === undefined ? [] : [{ kind: 'kubelet', args: extraArgs(below(place, 'kubeletExtraArgs'), shape, report), at: place }];
}

/** The `featureGates` map of a component's configuration, which takes the same gates as the flag. */
export function gateArguments(at: Location): Argument[] {
  return Object.entries(recordAt(read(at), 'featureGates')).map(([name, value]) =>
    flagArgument('feature-gates', isRecord(value) ? value : `${name}=${value}`, below(at, 'featureGates', name)));
}
