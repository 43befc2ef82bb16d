import { GateFact } from '../core/binary-facts';
import { GateQuestions, SettableGate } from './gate-questions';
import { gatesInMetrics } from './messages';
import { cataloguedGateNames, gateRecall } from './recalled-gates';
import { servedPage } from './serving';
import { Subject } from './subject';

/** They set other gates, so they stay out of the questions. */
const GROUP_GATES = ['AllAlpha', 'AllBeta'];
const DEPENDENCY_REFUSAL = 'depends on features that are disabled';

export async function probeGates(subject: Subject, earlierMinors: readonly string[]): Promise<Record<string, GateFact>> {
  const { help, literals, progress } = subject;
  const questions = new GateQuestions(subject);
  await questions.requireAnswers();
  const told = new Map([...await servedGates(subject, questions), ...help.gates]);
  const settable = await findGates(subject, questions, [...told.keys()]);
  if ([...settable.keys()].some((name) => !help.gates.has(name)) && [...settable.values()].every(({ stage }) => stage === undefined)) {
    throw new Error(`${subject.binary} names its gates' stages in words that this probe does not know; update cluster-constructs`);
  }
  const gates = describe(subject, settable, told);

  const hasDependencies = literals.mayHave(DEPENDENCY_REFUSAL);
  const pairs = hasDependencies ? await questions.dependencies(settable) : [];
  const emulations = new Map<string, Map<string, GateFact>>();
  for (const minor of earlierMinors) {
    progress(`feature gates when emulating ${minor}`);
    const emulating = new GateQuestions(subject, minor);
    const settableThen = await emulating.settable(settable.keys());
    emulations.set(minor, describe(subject, settableThen, await servedGates(subject, emulating), minor));
    // A gate that is locked now can be turned off then, which shows who needs it.
    if (pairs.length > 0) pairs.push(...await emulating.dependencies(settableThen));
  }

  const facts = [...gates].map(([name, gate]) => {
    const needs = [...new Set(pairs.filter(([dependent]) => dependent === name).map(([, need]) => need))].sort();
    const emulated = [...emulations].map(([minor, then]) => [minor, then.get(name) ?? null] as const).filter(([, then]) => JSON.stringify(then) !== JSON.stringify(gate));
    return [name, { ...gate, needs: needs.length > 0 ? needs : undefined, emulated: emulated.length > 0 ? Object.fromEntries(emulated) : undefined }] as const;
  });
  return Object.fromEntries([...[...help.gates].filter(([name]) => GROUP_GATES.includes(name)), ...facts]);
}

async function servedGates(subject: Subject, { args }: GateQuestions): Promise<Map<string, GateFact>> {
  return gatesInMetrics((subject.literals.mayHave('feature_enabled') && await servedPage(subject, '/metrics', args)) || '');
}

/** Starts from the names that the binary tells and those of the catalog, and spreads along the binary's own tables. */
async function findGates(subject: Subject, questions: GateQuestions, told: readonly string[]): Promise<Map<string, SettableGate>> {
  const { literals } = subject;
  // Each wrong name costs a run, so use the binary's exact strings wherever they could be told apart.
  const stringsAreExact = told.every((name) => literals.names.has(name));
  const catalogued = cataloguedGateNames(subject).filter((name) => (stringsAreExact ? literals.names.has(name) : literals.mayHave(name)));
  const asked = new Set(GROUP_GATES);
  const found = new Map<string, SettableGate>();
  for (let candidates = [...told, ...catalogued]; ; candidates = literals.besideGates(new Set(found.keys()))) {
    const fresh = candidates.filter((name) => !asked.has(name));
    if (fresh.length === 0) return found;
    for (const name of fresh) asked.add(name);
    for (const [name, gate] of await questions.settable(fresh)) found.set(name, gate);
  }
}

function describe(subject: Subject, settable: ReadonlyMap<string, SettableGate>, told: ReadonlyMap<string, GateFact>, emulatedMinor?: string): Map<string, GateFact> {
  const recall = gateRecall(subject, emulatedMinor);
  return new Map([...settable].map(([name, { stage, lockedTo }]) => {
    const fits = (gate: GateFact) => (stage === undefined ? ['ALPHA', 'BETA'].includes(gate.stage) : gate.stage === stage);
    const source = told.get(name) ?? recall(name).find(fits);
    const fact = { stage: stage ?? source?.stage ?? 'BETA', default: lockedTo ?? source?.default ?? stage === 'GA' };
    if (!source && lockedTo === undefined && stage !== 'GA') {
      subject.progress(`neither the binary nor the catalog tells the default of ${name}${emulatedMinor ? ` at ${emulatedMinor}` : ''}: taken as false`);
    }
    return [name, lockedTo === undefined ? fact : { ...fact, locked: true }];
  }));
}
