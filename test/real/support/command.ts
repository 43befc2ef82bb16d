import { execFile } from 'node:child_process';
import { basename } from 'node:path';
import { requireLoopbackOnly } from './isolation';

export interface CommandOptions {
  readonly cwd?: string;
  /** All that the command gets besides PATH, so that a developer's proxies and credentials stay out. */
  readonly env?: Record<string, string>;
  readonly input?: string;
  readonly timeoutMs?: number;
}

export interface CommandOutput {
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs a command to its end. A failure rejects with all that it wrote. */
export function runCommand(binary: string, args: readonly string[], options: CommandOptions = {}): Promise<CommandOutput> {
  const { cwd, env, input, timeoutMs = 90_000 } = options;
  return new Promise((resolve, reject) => {
    requireLoopbackOnly();
    const settings = { cwd, env: { PATH: process.env.PATH, ...env }, timeout: timeoutMs, maxBuffer: Infinity };
    const child = execFile(binary, args, settings, (error, stdout, stderr) => {
      if (!error) return resolve({ stdout, stderr });
      const cause = error.killed ? `no end after ${timeoutMs} ms` : error.signal ?? error.code;
      reject(new Error(`${basename(binary)} ${args.join(' ')} failed (${cause}):\n${stderr}${stdout}`));
    });
    // A command that exits without reading its input is judged by its exit code.
    child.stdin?.on('error', () => {}).end(input);
  });
}
