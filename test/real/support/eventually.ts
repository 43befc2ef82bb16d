import { setTimeout as sleep } from 'node:timers/promises';
import { Daemon } from './daemon';

const POLL_INTERVAL_MS = 200;

export interface EventuallyOptions {
  readonly timeoutMs?: number;
  /** What the check depends on. The wait ends when one of them does, and a failure shows their logs. */
  readonly daemons?: readonly Daemon[];
}

/** Repeats a check until it does not throw, and returns its result. */
export async function eventually<T>(check: () => T | Promise<T>, { timeoutMs = 90_000, daemons = [] }: EventuallyOptions = {}): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      const ended = daemons.filter((daemon) => !daemon.running);
      if (ended.length > 0) throw failure('A process ended during the wait', error, ended);
      if (Date.now() >= deadline) throw failure(`Still failing after ${timeoutMs} ms`, error, daemons);
    }
    await sleep(POLL_INTERVAL_MS);
  }
}

function failure(reason: string, lastError: unknown, daemons: readonly Daemon[]): Error {
  return new Error([`${reason}: ${lastError}`, ...daemons.map((daemon) => daemon.report())].join('\n\n'));
}
