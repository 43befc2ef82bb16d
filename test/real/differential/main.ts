import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runCommand } from '../support/command';
import { askBinaries } from './binary-verdicts';
import { describeDisagreement, disagreementsIn, tally } from './comparison';
import { generateTrials, keyOf } from './generator';
import { Verdict } from './trial';

const USAGE = `Usage: test/real/differential/run VERDICTS COUNT SEED FOLDER...   ask the binaries in each folder, keep their verdicts, and compare
       test/real/differential/run VERDICTS                       compare the rules with verdicts that were kept`;

/** For a line that was asked about twice, the later verdict. */
function readVerdicts(file: string): Verdict[] {
  const verdicts: Verdict[] = readFileSync(file, 'utf8').split('\n').filter(Boolean).map((line) => JSON.parse(line));
  return [...new Map(verdicts.map((verdict) => [keyOf(verdict), verdict])).values()];
}

async function collect(file: string, count: number, seed: string, folders: readonly string[]): Promise<void> {
  // Verdicts are costly, so a run that was cut short goes on where it stopped.
  const known = new Set((existsSync(file) ? readVerdicts(file) : []).filter(({ outcome }) => outcome !== 'undecided').map(keyOf));
  for (const [index, folder] of folders.entries()) {
    const { stdout } = await runCommand(join(folder, 'kube-scheduler'), ['--version']);
    const version = /v(\d+\.\d+\.\d+)/.exec(stdout)?.[1];
    if (version === undefined) throw new Error(`${folder}: kube-scheduler gives no version: ${stdout}`);
    const share = Math.floor((count + index) / folders.length);
    const trials = generateTrials(version, share, seed).filter((trial) => !known.has(keyOf(trial)));
    console.error(`${version}: ${trials.length} lines to ask about`);
    await askBinaries(folder, trials, (verdict) => appendFileSync(file, `${JSON.stringify(verdict)}\n`));
  }
}

async function main([file, count, seed, ...folders]: readonly string[]): Promise<number> {
  if (file === undefined || (count !== undefined && (!/^[1-9]\d*$/.test(count) || folders.length === 0))) throw new Error(USAGE);
  if (count !== undefined) await collect(file, Number(count), seed, folders.map((folder) => resolve(folder)));
  const verdicts = readVerdicts(file);
  const disagreements = disagreementsIn(verdicts);
  for (const disagreement of disagreements) console.log(describeDisagreement(disagreement));
  for (const key of ['family', 'version', 'kind', 'depth'] as const) console.log(`\n${tally(verdicts, disagreements, key)}`);
  return disagreements.length > 0 ? 1 : 0;
}

main(process.argv.slice(2)).then((code) => (process.exitCode = code), (error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
