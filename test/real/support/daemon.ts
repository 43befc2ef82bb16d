import { ChildProcess, spawn } from 'node:child_process';
import { basename } from 'node:path';
import { requireLoopbackOnly } from './isolation';

const REPORTED_LINES = 30;

export interface DaemonOptions {
  readonly cwd?: string;
  /** All that the process gets besides PATH, so that a developer's proxies and credentials stay out. */
  readonly env?: Record<string, string>;
}

/** A process that should run until it is stopped. */
export class Daemon {
  public readonly name: string;
  private readonly child: ChildProcess;
  private readonly closed: Promise<void>;
  private output = '';
  private ending?: string;

  public constructor(binary: string, args: readonly string[], { cwd, env }: DaemonOptions = {}) {
    requireLoopbackOnly();
    this.name = basename(binary);
    this.child = spawn(binary, args, { cwd, env: { PATH: process.env.PATH, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
    const keep = (text: string) => (this.output += text);
    this.child.stdout?.setEncoding('utf8').on('data', keep);
    this.child.stderr?.setEncoding('utf8').on('data', keep);
    this.child.on('error', (error) => keep(`${error.message}\n`));
    this.closed = new Promise((resolve) => this.child.on('close', (code, signal) => {
      this.ending = signal ?? `exit code ${code}`;
      resolve();
    }));
  }

  public get running(): boolean {
    return this.ending === undefined;
  }

  /** Waits for its end. A process that was killed or never started has no code of its own, and gives 1. */
  public async exitCode(): Promise<number> {
    await this.closed;
    const code = this.child.exitCode;
    return code === null || code < 0 ? 1 : code;
  }

  /** All that it has written, on both streams. */
  public get log(): string {
    return this.output;
  }

  /** Its state and the end of its log, for an error message. */
  public report(): string {
    return [`--- ${this.name} (${this.ending ?? 'running'})`, ...this.output.trimEnd().split('\n').slice(-REPORTED_LINES)].join('\n');
  }

  public async stop(): Promise<void> {
    // Its state is thrown away, and a graceful kube-apiserver waits for its watches to end.
    this.child.kill('SIGKILL');
    await this.closed;
  }
}
