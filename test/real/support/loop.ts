import { setTimeout as sleep } from 'node:timers/promises';

const INTERVAL_MS = 500;

/** Repeats a stand-in's work in the background, until it is stopped or fails. */
export class Loop {
  private stopping = false;
  private readonly done: Promise<void>;

  public constructor(work: () => Promise<void>) {
    this.done = this.repeat(work);
    // A failure is kept for stop().
    this.done.catch(() => {});
  }

  /** Rejects if the work had failed. */
  public stop(): Promise<void> {
    this.stopping = true;
    return this.done;
  }

  private async repeat(work: () => Promise<void>): Promise<void> {
    for (await sleep(INTERVAL_MS); !this.stopping; await sleep(INTERVAL_MS)) await work();
  }
}
