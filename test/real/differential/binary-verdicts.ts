import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN_TOKEN, writeCredentials, writeKubeconfig } from '../support/credentials';
import { Daemon } from '../support/daemon';
import { withApiServer } from './api-server';
import { CLOSED_KUBECONFIG, MISSING, proxyOutput, scaffold } from './scaffold';
import { Trial, Verdict } from './trial';

/** One for each binary that runs at a time. They are below the range that the kernel hands out, and the namespace is ours. */
const PORTS = [10443, 10444];
/** Generous, since a large run is given little of a busy machine. */
const PATIENCE_MS = 240_000;
const SETTLE_MS = 300;
/** Saves a quarter of the time of a process that ends at once. */
const SHORT_LIVED = { GOGC: 'off', GOMAXPROCS: '1' };
const ELECTING = /attempting to acquire leader lease/i;

/** Asks the binaries in `folder` about each trial, all of which are for that release. */
export async function askBinaries(folder: string, trials: readonly Trial[], record: (verdict: Verdict) => void): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'differential-'));
  const runAll = async (queue: Trial[]) => void await Promise.all(PORTS.map(async (port) => {
    for (let trial = queue.shift(); trial; trial = queue.shift()) record({ ...trial, ...await runTrial(folder, trial, port, scratch) });
  }));
  try {
    const credentials = await writeCredentials(scratch);
    writeKubeconfig(join(scratch, CLOSED_KUBECONFIG), { port: 1, caPath: credentials.certificate, token: ADMIN_TOKEN });
    await runAll(trials.filter(({ depth }) => depth !== 'live'));
    const live = trials.filter(({ depth }) => depth === 'live');
    if (live.length > 0) await withApiServer(folder, scratch, credentials, readFileSync(credentials.certificate), () => runAll(live));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function runTrial(folder: string, trial: Trial, port: number, scratch: string): Promise<Pick<Verdict, 'outcome' | 'said'>> {
  const written = join(scratch, proxyOutput(port));
  rmSync(written, { force: true });
  const env = { TMPDIR: scratch, ...(trial.depth === 'parse' ? SHORT_LIVED : {}) };
  const daemon = new Daemon(join(folder, trial.kind), [...scaffold(trial, port, scratch), ...trial.args], { cwd: scratch, env });
  const sign = signOfStart(trial);
  const deadline = Date.now() + PATIENCE_MS;
  try {
    if (trial.depth === 'parse') {
      await Promise.race([daemon.exitCode(), sleep(PATIENCE_MS, undefined, { ref: false })]);
      if (!daemon.running && (trial.kind === 'kube-proxy' ? existsSync(written) : sign.test(daemon.log))) return { outcome: 'starts' };
    } else {
      while (daemon.running && Date.now() < deadline && !sign.test(daemon.log)) await sleep(50);
      if (daemon.running) await sleep(SETTLE_MS);
      if (daemon.running && sign.test(daemon.log)) return { outcome: 'starts' };
    }
    return { outcome: daemon.running ? 'undecided' : 'refuses', said: complaint(daemon.log) };
  } finally {
    await daemon.stop();
  }
}

/** What a binary logs only once it is past everything that the depth can notice. */
function signOfStart({ kind, depth, args }: Trial): RegExp {
  if (depth === 'parse') return new RegExp(`${MISSING}: no such file`);
  if (kind === 'kube-scheduler') return depth === 'live' ? ELECTING : /Serving securely/;
  // The shared informers start only after every controller is built.
  if (depth === 'live') return /Listing and watching.*\*v1\.Namespace\b/;
  return args.includes('--leader-elect=false') ? /Serving securely/ : ELECTING;
}

function complaint(log: string): string {
  // Usage text, stack traces and ordinary log lines surround the cause.
  const lines = log.split('\n').filter((line) => /^\S/.test(line) && !/^([IW]\d{4} |Flag --|Usage|goroutine |[\w./-]+[.(].*\)$|created by |.* flags:$|Flags:)/.test(line));
  return (lines.find((line) => /^(Error|error|panic|[EF]\d{4} )/.test(line)) ?? lines.at(-1) ?? '').slice(0, 400);
}
