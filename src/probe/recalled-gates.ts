import { factsFrom } from '../catalog/binaries';
import { GateFact } from '../core/binary-facts';
import { minorOf } from '../core/version';
import { Subject } from './subject';

/** These tell their gates' defaults in their metrics. The scheduler is first since the controller manager overrides one. */
export const WITNESSES = ['kube-scheduler', 'kube-controller-manager'];

export function cataloguedGateNames({ binary, tableOf }: Subject): string[] {
  return [binary, ...WITNESSES].flatMap((name) => Object.keys(tableOf(name).gates ?? {}));
}

/** What the catalog says of a gate, best evidence first, for what a binary has no way to tell. */
export function gateRecall(subject: Subject, emulatedMinor?: string): (name: string) => GateFact[] {
  const { binary, tableOf, version } = subject;
  const isAddOn = !binary.startsWith('kube');
  const gatesAt = (release: string) => [...(isAddOn ? [binary] : []), ...WITNESSES, binary].filter((name) => tableOf(name).releases.length > 0)
    .map((name) => factsFrom(tableOf(name), name, name === binary || !isAddOn ? release : `1.${minorOf(release)}`));
  const own = gatesAt(version);
  const earlier = emulatedMinor === undefined ? [] : gatesAt(emulatedMinor);

  return (name) => {
    const current = own.flatMap(({ gates }) => gates?.current.get(name) ?? []);
    if (emulatedMinor === undefined) return current;
    const emulated = own.filter(({ emulates }) => emulates?.includes(emulatedMinor)).flatMap(({ gates }) => gates?.current.get(name) ?? []);
    return [...emulated.map((gate) => gate.emulated?.[emulatedMinor] ?? gate), ...earlier.flatMap(({ gates }) => gates?.current.get(name) ?? []), ...current];
  };
}
