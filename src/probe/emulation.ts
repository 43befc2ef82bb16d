import { minorOf } from '../core/version';
import { Subject } from './subject';

const FURTHEST_BACK = 6;

/** The minors that `--emulated-version` takes, ascending. Validation is asked, since 1.32's `--help` lists too few. */
export async function emulatedMinors({ help, recipe, sandbox, version, binary }: Subject): Promise<readonly string[] | undefined> {
  if (!help.flags.has('emulated-version')) return undefined;
  if (!recipe.afterFlagLog) return help.emulates;
  const own = minorOf(version);
  const minors = [`1.${own}`];
  for (let minor = own - 1; minor >= own - FURTHEST_BACK; minor--) {
    if (/emulation version/i.test(await sandbox.run([`--emulated-version=1.${minor}`, ...recipe.afterFlagLog]))) return minors;
    minors.unshift(`1.${minor}`);
  }
  throw new Error(`${binary} refused no --emulated-version down to ${minors[0]}; is ${version} its release?`);
}
