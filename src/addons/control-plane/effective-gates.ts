import { GateFact } from '../../core/binary-facts';
import { Component } from '../../core/component';
import { emulatedMinor } from './emulation';
import { GateItem, gateItems, lastSettings } from './gate-list';

const SWITCH_OF_STAGE: Readonly<Record<string, string | undefined>> = { alpha: 'AllAlpha', beta: 'AllBeta' };

export interface EffectiveGate {
  readonly enabled: boolean;
  /** The item that decides: the gate's own, AllAlpha or AllBeta. Unset where the default holds. */
  readonly setBy?: GateItem;
  readonly needs: readonly string[];
}

/** A gate as it is while `minor` is emulated; undefined when it does not exist yet. */
export function gateAt(gate: GateFact, minor: string): GateFact | undefined {
  const emulated = gate.emulated?.[minor];
  return emulated === undefined ? gate : emulated ?? undefined;
}

/**
 * Every gate of the release as the binary will have it, counting defaults, locks, AllAlpha, AllBeta and `--emulated-version`.
 * Undefined when the release's gates are not known, or a placeholder may set some.
 */
export function effectiveGates(component: Pick<Component, 'line' | 'facts'>): ReadonlyMap<string, EffectiveGate> | undefined {
  const { line, facts } = component;
  const minor = emulatedMinor(component);
  const hidden = line.unknowns.length > 0 || line.all('feature-gates').some(({ unresolved }) => unresolved !== undefined);
  if (!facts?.gates || minor === undefined || hidden) return undefined;
  const settings = lastSettings(gateItems(line));
  return new Map([...facts.gates.current].map(([name, fact]) => {
    const gate = gateAt(fact, minor);
    const own = gate?.locked ? undefined : settings.get(name);
    const stageSwitch = Object.values(SWITCH_OF_STAGE).includes(name) ? undefined : SWITCH_OF_STAGE[gate?.stage.toLowerCase() ?? ''];
    const setBy = gate && (own ?? (stageSwitch === undefined ? undefined : settings.get(stageSwitch)));
    return [name, { enabled: setBy?.value ?? gate?.default ?? false, setBy, needs: fact.needs ?? [] }];
  }));
}

/** Undefined when that cannot be known, or the release has no such gate. */
export function gateEnabled(component: Pick<Component, 'line' | 'facts'>, name: string): boolean | undefined {
  return component.facts?.gates?.current.has(name) ? effectiveGates(component)?.get(name)?.enabled : undefined;
}
