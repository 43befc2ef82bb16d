import { Component } from '../../core/component';
import { Report } from '../../core/report';
import { listOf } from '../../core/wording';
import { readsConfigFile } from './config-file';
import { EffectiveGate, effectiveGates } from './effective-gates';
import { GateItem } from './gate-list';

interface Breach {
  readonly dependent: string;
  readonly needed: string;
}

/** One finding for each setting that leaves a gate on without a gate that it needs. */
export function checkGateDependencies(component: Component, report: Report): void {
  const { kind, title } = component;
  const gates = effectiveGates(component);
  if (!gates) return;
  for (const [{ name, value, flag }, breaches] of breachesByCause(gates)) {
    const dependents = [...new Set(breaches.map(({ dependent }) => dependent))];
    const needed = [...new Set(breaches.map((breach) => breach.needed))];
    // The kubelet's file, which we do not see, may set the other gate.
    const certain = kind !== 'kubelet' || !readsConfigFile(component) || [...dependents, ...needed].every((gate) => gates.get(gate)?.setBy?.name === gate);
    const others = value ? closure(needed, (gate) => gates.get(gate)?.needs.filter((need) => gates.get(need)?.enabled === false) ?? [])
      : closure(dependents, (gate) => [...gates].filter(([, other]) => other.enabled && other.needs.includes(gate)).map(([other]) => other));
    report.errorIf(certain, 'gate-dependency', {
      message: `with ${name}=${value}, ${listOf(dependents)} ${dependents.length > 1 ? 'are' : 'is'} on without ${listOf(needed)}, so ${title} ${certain ? 'exits' : 'exits unless its config file mends that'}`,
      fix: `also set ${others.map((gate) => `${gate}=${value}`).join(',')}, or remove ${name}`,
      subject: name,
      at: flag.at,
    });
  }
}

function breachesByCause(gates: ReadonlyMap<string, EffectiveGate>): Map<GateItem, Breach[]> {
  const breaches = new Map<GateItem, Breach[]>();
  for (const [dependent, gate] of gates) {
    for (const needed of gate.enabled ? gate.needs : []) {
      const other = gates.get(needed);
      const cause = other?.enabled === false ? gate.setBy ?? other.setBy : undefined;
      if (cause) breaches.set(cause, [...breaches.get(cause) ?? [], { dependent, needed }]);
    }
  }
  return breaches;
}

/** A fix has to name the gates that its own gates bring along. */
function closure(first: readonly string[], next: (gate: string) => readonly string[]): string[] {
  const found = new Set(first);
  for (const gate of found) for (const other of next(gate)) found.add(other);
  return [...found];
}
