import { binaryFacts } from '../../../src/catalog/binaries';
import { CONTROL_PLANE_KINDS } from '../../../src/core/component';
import { minorOf } from '../../../src/core/version';
import { CONTROLLER_MANAGER_FAMILIES } from './families/controller-manager';
import { GATE_FAMILIES } from './families/gates';
import { NAME_FAMILIES } from './families/names';
import { SERVING_FAMILIES } from './families/serving';
import { VALUE_FAMILIES } from './families/values';
import { Random } from './random';
import { RESERVED } from './scaffold';
import { Trial } from './trial';

const FAMILIES = [...VALUE_FAMILIES, ...NAME_FAMILIES, ...GATE_FAMILIES, ...SERVING_FAMILIES, ...CONTROLLER_MANAGER_FAMILIES];
const BY_WEIGHT = FAMILIES.flatMap((family) => Array.from({ length: family.weight }, () => family));

export const keyOf = ({ kind, version, args }: Trial) => JSON.stringify([kind, version, args]);

/** `count` different lines for one release. The same seed gives the same lines for as long as the catalog stays the same. */
export function generateTrials(version: string, count: number, seed: string): Trial[] {
  const trials = new Map<string, Trial>();
  for (let attempt = 0; trials.size < count; attempt++) {
    const trial = generateTrial(version, new Random(`${seed}/${version}/${attempt}`));
    if (trial) trials.set(keyOf(trial), trial);
  }
  return [...trials.values()];
}

function generateTrial(version: string, random: Random): Trial | undefined {
  const family = random.pick(BY_WEIGHT);
  const kind = random.pick(family.kinds ?? CONTROL_PLANE_KINDS);
  const facts = binaryFacts(kind, version);
  if (facts.fit !== 'exact') throw new Error(`The catalog has no entry for ${kind} ${version}: probe it first`);
  const flags = [...facts.flags.current].filter(([name, { windowsOnly }]) => !windowsOnly && !RESERVED.has(name)).map(([name]) => name);
  const line = family.make({ kind, minor: minorOf(version), facts, random, flags });
  if (!line) return undefined;
  const names = line.args.map((argument) => argument.replace(/^-+|=.*/gs, '').replace(/_/g, '-'));
  return names.some((name) => RESERVED.has(name) && facts.flags.current.has(name)) ? undefined : { kind, version, family: family.name, depth: line.depth ?? 'parse', args: line.args };
}
