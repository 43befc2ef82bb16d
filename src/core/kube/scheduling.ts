import { ServedCluster, Workload } from '../component';
import { below, listAt, Location, read, recordAt, textAt, valueAt } from './object';

export interface Taint {
  readonly key: string;
  /** The values that installers give it. */
  readonly values: readonly string[];
}

/** k3s, RKE2 and OpenShift label and taint their control-plane nodes otherwise than kubeadm and kops. */
export function hasOwnNodeRoles({ version }: ServedCluster, { namespace }: Workload): boolean {
  return /k3s|rke2/.test(version?.suffix ?? '') || namespace?.startsWith('openshift-') === true;
}

/** Whether the pod tolerates the taint with the effect NoSchedule. */
export function tolerates(pod: Location, taint: Taint): boolean {
  return listAt(read(pod), 'tolerations').some((toleration) => {
    const [key, operator, effect] = ['key', 'operator', 'effect'].map((field) => textAt(toleration, field) ?? '');
    if (effect !== '' && effect !== 'NoSchedule') return false;
    if (operator === 'Exists') return key === '' || key === taint.key;
    return key === taint.key && taint.values.includes(String(valueAt(toleration, 'value') ?? ''));
  });
}

/** Where the pod insists on a node label that `matches`. Affinity terms are alternatives, so each must. */
export function requiredLabel(pod: Location, matches: (key: string, values: readonly unknown[]) => boolean): Location | undefined {
  const selected = Object.entries(recordAt(read(pod), 'nodeSelector')).find(([key, value]) => matches(key, [value]));
  if (selected) return below(pod, 'nodeSelector', selected[0]);

  const termsAt = below(pod, 'affinity', 'nodeAffinity', 'requiredDuringSchedulingIgnoredDuringExecution', 'nodeSelectorTerms');
  const terms = listAt(read(termsAt));
  const insists = (term: unknown) => listAt(term, 'matchExpressions').some((requirement) =>
    ['In', 'Exists'].includes(textAt(requirement, 'operator') ?? '') && matches(textAt(requirement, 'key') ?? '', listAt(requirement, 'values')));
  return terms.length > 0 && terms.every(insists) ? termsAt : undefined;
}
