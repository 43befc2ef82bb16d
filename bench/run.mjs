import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { comparisons } from './comparisons.mjs';

const { values: options } = parseArgs({ options: { chart: { type: 'string' }, only: { type: 'string' }, rounds: { type: 'string' } } });
const scratch = mkdtempSync(join(tmpdir(), 'cluster-constructs-bench-'));
// Reading extra certificates adds a fixed cost to every start, which would flatter the ratios.
const { NODE_EXTRA_CA_CERTS, ...env } = process.env;

/** One fresh process. CPU time includes its children, such as helm. */
function sample(args) {
  const measured = ['--require', join(import.meta.dirname, 'peak-memory.cjs'), ...args];
  const { status, stderr } = spawnSync('bash', ['-c', 'TIMEFORMAT="time %R %U %S"; time "$@" >/dev/null', 'bash', process.execPath, ...measured], { env, encoding: 'utf8', maxBuffer: 1 << 28 });
  if (status !== 0) throw new Error(`${args.join(' ')} failed:\n${stderr}`);
  const [wall, user, system] = /^time (\S+) (\S+) (\S+)$/m.exec(stderr).slice(1).map(Number);
  return { wall, cpu: user + system, megabytes: Number([...stderr.matchAll(/^peak (\d+)$/gm)].at(-1)[1]) / 1024 };
}

function median(samples) {
  const middle = (key) => samples.map((each) => each[key]).sort((left, right) => left - right)[samples.length >> 1];
  return { wall: middle('wall'), cpu: middle('cpu'), megabytes: middle('megabytes') };
}

const prepare = (...args) => execFileSync(process.execPath, args, { env, stdio: ['ignore', 'ignore', 'inherit'] });
const show = ({ cpu, megabytes }) => `${cpu.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}. Medians of fresh processes, taken in turn.\n`);
console.log('| Work | Against | CPU | Time | Memory | Ours (CPU, peak) | Theirs |\n|---|---|---|---|---|---|---|');
try {
  for (const { work, against, rounds, setUp } of comparisons(scratch, options.chart, prepare)) {
    if (options.only && !work.includes(options.only)) continue;
    const commands = setUp();
    const taken = [[], []];
    for (let round = 0; round < Number(options.rounds ?? rounds); round++) {
      for (const side of round % 2 ? [0, 1] : [1, 0]) taken[side].push(sample(commands[side]));
    }
    const [ours, theirs] = taken.map(median);
    const ratio = (key) => (ours[key] / theirs[key]).toFixed(2);
    console.log(`| ${work} | ${against} | ${ratio('cpu')} | ${ratio('wall')} | ${ratio('megabytes')} | ${show(ours)} | ${show(theirs)} |`);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
