import { GateAnswers, gateAnswers } from './messages';
import { lastLine } from './sandbox';
import { Subject } from './subject';

const NO_SUCH_GATE = 'NoSuchGateInAnyRelease';

/** What setting gates reveals. The default of an unlocked gate is not among it. */
export interface SettableGate {
  readonly lockedTo?: boolean;
  /** GA or DEPRECATED; unset for the other stages. */
  readonly stage?: string;
}

/** Asks the binary about its gates, as itself or while it emulates an earlier minor. */
export class GateQuestions {
  readonly args: readonly string[];

  constructor(private readonly subject: Subject, emulatedMinor?: string) {
    this.args = emulatedMinor === undefined ? [] : [`--emulated-version=${emulatedMinor}`];
  }

  /** Silence is taken for acceptance, so first see that the binary gets far enough to refuse. */
  async requireAnswers(): Promise<void> {
    const output = await this.run(new Map([[NO_SUCH_GATE, true]]));
    if (!gateAnswers(output).refused.includes(NO_SUCH_GATE)) throw new Error(`${this.subject.binary} did not refuse an unknown feature gate: ${lastLine(output)}`);
  }

  /** Sets all candidates true, then false. Older releases name one mistake at a time, so each round repeats until none is left. */
  async settable(candidates: Iterable<string>): Promise<Map<string, SettableGate>> {
    const gates = new Map<string, SettableGate>([...candidates].map((name) => [name, {}]));
    for (const value of [true, false]) {
      for (let learned = true; learned && gates.size > 0;) {
        const { refused, lockedTo, stages } = await this.ask(new Map([...gates].map(([name, gate]) => [name, gate.lockedTo ?? value])));
        const newlyLocked = [...lockedTo].filter(([name]) => gates.has(name) && gates.get(name)?.lockedTo === undefined);
        for (const [name, locked] of newlyLocked) gates.set(name, { ...gates.get(name), lockedTo: locked });
        for (const [name, stage] of stages) if (gates.has(name)) gates.set(name, { ...gates.get(name), stage });
        learned = refused.filter((name) => gates.delete(name)).length + newlyLocked.length > 0;
      }
    }
    return gates;
  }

  /**
   * Every pair of a gate and one that it needs. A refusal names all unmet pairs, and any two gates differ in some bit of their index,
   * so two runs for each bit have every gate on while any other is off.
   */
  async dependencies(gates: ReadonlyMap<string, SettableGate>): Promise<(readonly [string, string])[]> {
    const unlocked = [...gates].filter(([, gate]) => gate.lockedTo === undefined).map(([name]) => name);
    const pairs = [];
    for (let bit = 1; bit < unlocked.length; bit *= 2) {
      for (const side of [0, bit]) pairs.push(...(await this.ask(new Map(unlocked.map((name, index) => [name, (index & bit) === side])))).unmet);
    }
    return pairs;
  }

  private async ask(values: ReadonlyMap<string, boolean>): Promise<GateAnswers> {
    return gateAnswers(await this.run(values));
  }

  private run(values: ReadonlyMap<string, boolean>): Promise<string> {
    const { sandbox, recipe } = this.subject;
    return sandbox.run([...this.args, `--feature-gates=${[...values].map(([name, value]) => `${name}=${value}`).join(',')}`, ...recipe.afterGates]);
  }
}
