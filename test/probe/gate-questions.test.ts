import { GateQuestions } from '../../src/probe/gate-questions';
import { Literals } from '../../src/probe/literals';
import { Subject } from '../../src/probe/subject';

const LOCKS: Record<string, boolean> = { On: true, Off: false };
const NEEDS: Record<string, string[]> = { A: ['B', 'E'], B: ['A'], D: ['C'] };
const GATES = ['On', 'Off', 'A', 'B', 'C', 'D', 'E'];

/** Names the first unknown or locked gate, as old releases do, and every unmet dependency, as new ones do. */
function answer([argument]: readonly string[]): string {
  const values = new Map(argument.replace('--feature-gates=', '').split(',').map((item) => [item.split('=')[0], item.endsWith('=true')]));
  for (const [name, value] of values) {
    if (!GATES.includes(name)) return `unrecognized feature gate: ${name}`;
    if (LOCKS[name] === !value) return `cannot set feature gate ${name} to ${value}, feature is locked to ${!value}`;
  }
  return Object.entries(NEEDS).filter(([name]) => values.get(name))
    .map(([name, needs]) => `${name} is enabled, but depends on features that are disabled: [${needs.filter((need) => !values.get(need)).join(' ')}]`).join(', ');
}

function questionsFor(run: (args: readonly string[]) => string): GateQuestions {
  return new GateQuestions({ binary: 'kubelet', recipe: { afterGates: [] }, sandbox: { run: async (args: string[]) => run(args) } } as unknown as Subject);
}

test('finds the gates among the candidates, their locks, and every dependency', async () => {
  const questions = questionsFor(answer);
  const gates = await questions.settable(['Nope', ...GATES, 'Nor']);
  expect(Object.fromEntries(gates)).toEqual({ On: { lockedTo: true }, Off: { lockedTo: false }, A: {}, B: {}, C: {}, D: {}, E: {} });
  expect(new Set((await questions.dependencies(gates)).map((pair) => pair.join('>')))).toEqual(new Set(['A>B', 'A>E', 'B>A', 'D>C']));
});

test('does not take silence for acceptance', async () => {
  await expect(questionsFor(() => 'out of memory').requireAnswers()).rejects.toThrow('did not refuse an unknown feature gate: out of memory');
});

test('suggests the names that stand beside known gates in the binary', () => {
  const known = Array.from({ length: 8 }, (_, index) => `KnownGate${index}`);
  const references = [...known, 'NewGate', 'not-a-gate'].map((text, index) => ({ at: index * 16, text }));
  expect(new Literals([...references, { at: 100_000, text: 'FarAway' }], '').besideGates(new Set(known))).toEqual(['NewGate']);
});

test('rules out no name in a file that it cannot read', () => {
  expect(Literals.of(Buffer.from('#!/bin/sh')).mayHave('AnyGate')).toBe(true);
});
