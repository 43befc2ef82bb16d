import { ChildProcess, spawn } from 'node:child_process';
import { mkdtempSync, readlinkSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf } from '../core/wording';

const RUN_LIMIT_MS = 60_000;
const POLL_MS = 100;

const DESCRIBE_NETWORK = 'readlink /proc/self/ns/net && cat /proc/self/net/dev';

const FETCHED = 'fetched\n';

/** Runs in the binary's namespace, and asks until the page is served. The certificate is self-signed. */
const FETCH_PAGE = `
const retry = () => setTimeout(attempt, ${POLL_MS});
const attempt = () => require('node:https').get(process.argv[1], { rejectUnauthorized: false }, (response) => {
  if (response.statusCode !== 200) return response.resume().on('end', retry);
  process.stdout.write(${JSON.stringify(FETCHED)});
  response.pipe(process.stdout);
}).on('error', retry);
attempt();`;

interface Started {
  readonly child: ChildProcess;
  /** Standard output and error, once the process has ended. */
  readonly output: Promise<string>;
}

/** Runs one binary, each time in a new network namespace and with none of the caller's environment. */
export class Sandbox {
  /** Calls `use` only if isolation works here, and removes the scratch folder afterwards. */
  static async with<Result>(binaryPath: string, use: (sandbox: Sandbox) => Promise<Result>): Promise<Result> {
    if (process.platform !== 'linux') throw refusal('network namespaces exist only on Linux');
    const sandbox = new Sandbox(binaryPath, mkdtempSync(join(tmpdir(), 'cluster-constructs-probe-')));
    try {
      await sandbox.requireIsolation();
      return await use(sandbox);
    } finally {
      rmSync(sandbox.scratch, { recursive: true, force: true });
    }
  }

  private readonly needsUserNamespace = process.getuid?.() !== 0;

  private constructor(private readonly binaryPath: string, readonly scratch: string) {}

  /** What the binary prints. Exit codes say nothing here, since most runs are made to fail. */
  run(args: readonly string[]): Promise<string> {
    return this.isolated([this.binaryPath, ...args]).output;
  }

  /** Starts the binary as a server, fetches a page from inside its namespace, and ends it. */
  async serve(args: readonly string[], url: string): Promise<string> {
    const server = this.isolated(['/bin/sh', '-c', 'ip link set lo up && : > ready && exec "$@"', 'sh', this.binaryPath, ...args]);
    const stopped = server.output.then((output): never => {
      throw new Error(`the binary stopped before it served ${url}: ${lastLine(output)}`);
    });
    let client: Started | undefined;
    try {
      // Until then the process may still be in the caller's namespace, where the port is someone else's.
      while (!this.takeFile('ready')) await Promise.race([stopped, sleep(POLL_MS)]);
      const enter = this.needsUserNamespace ? ['--user', '--preserve-credentials', '--net'] : ['--net'];
      client = this.start(['nsenter', `--target=${server.child.pid}`, ...enter, process.execPath, '-e', FETCH_PAGE, url]);
      const page = await Promise.race([stopped, client.output]);
      if (!page.startsWith(FETCHED)) throw new Error(`cannot fetch ${url}: ${lastLine(page)}`);
      return page.slice(FETCHED.length);
    } finally {
      for (const started of [client, server]) started?.child.kill('SIGKILL');
      await Promise.allSettled([stopped, client?.output]);
    }
  }

  private takeFile(name: string): boolean {
    try {
      rmSync(join(this.scratch, name));
      return true;
    } catch {
      return false;
    }
  }

  private async requireIsolation(): Promise<void> {
    const description = await this.isolated(['/bin/sh', '-c', DESCRIBE_NETWORK]).output.catch((error: unknown) => causeOf(error));
    const problem = isolationProblem(description, readlinkSync('/proc/self/ns/net'));
    if (problem !== undefined) throw refusal(problem);
  }

  private isolated(command: readonly string[]): Started {
    return this.start(['unshare', '--net', ...(this.needsUserNamespace ? ['--map-root-user'] : []), '--', ...command]);
  }

  private start([program, ...args]: readonly string[]): Started {
    const child = spawn(program, args, {
      cwd: this.scratch,
      env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin`, HOME: this.scratch, TMPDIR: this.scratch, AWS_EC2_METADATA_DISABLED: 'true' },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const output = new Promise<string>((resolve, reject) => {
      const streams = [child.stdout, child.stderr].map((stream) => {
        const chunks: Buffer[] = [];
        stream.on('data', (chunk: Buffer) => chunks.push(chunk));
        return chunks;
      });
      const limit = setTimeout(() => {
        child.kill('SIGKILL');
        reject(new Error(`${this.binaryPath} did not answer within ${RUN_LIMIT_MS / 1000} seconds`));
      }, RUN_LIMIT_MS);
      child.on('error', (error) => reject(new Error(`cannot run ${program}, which is part of util-linux: ${causeOf(error)}`)));
      child.on('close', () => {
        clearTimeout(limit);
        resolve(Buffer.concat(streams.flat()).toString());
      });
    });
    return { child, output };
  }
}

/** Judges a namespace by its link in /proc and its list of devices, which also has those that are down. */
export function isolationProblem(description: string, ownNamespace: string): string | undefined {
  const namespace = /^net:\[\d+\]$/m.exec(description)?.[0];
  const devices = [...description.matchAll(/^\s*([^\s:]+):\s*\d/gm)].map(([, name]) => name);
  if (namespace === undefined || devices.length === 0) return `no network namespace could be made (${lastLine(description)}); run as root, or allow unprivileged user namespaces`;
  if (namespace === ownNamespace) return 'unshare did not make a new network namespace';
  const others = devices.filter((name) => name !== 'lo');
  return others.length > 0 ? `the new network namespace has more than loopback (${others.join(', ')})` : undefined;
}

export function lastLine(output: string): string {
  return output.trim().split('\n').at(-1)?.slice(0, 300) || 'no output';
}

function refusal(cause: string): Error {
  return new Error(`refusing to run the binary without isolating it from the network: ${cause}`);
}
