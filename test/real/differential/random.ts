import { createHash } from 'node:crypto';

/** The same key always gives the same choices, on any machine. */
export class Random {
  private drawn = 0;

  public constructor(private readonly key: string) {}

  /** From 0 up to but not including `limit`. */
  public below(limit: number): number {
    return createHash('sha256').update(`${this.key}/${this.drawn++}`).digest().readUInt32BE() % limit;
  }

  public chance(probability: number): boolean {
    return this.below(1000) < probability * 1000;
  }

  public pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  public some<T>(least: number, most: number, make: () => T): T[] {
    return Array.from({ length: least + this.below(most - least + 1) }, make);
  }

  /** The name with one slip of the fingers. */
  public misspell(name: string): string {
    const at = 1 + this.below(Math.max(1, name.length - 1));
    const [head, tail] = [name.slice(0, at), name.slice(at)];
    return this.pick([head + tail.slice(1), head + head.at(-1) + tail, `${name}s`, name.toLowerCase(), name[0].toUpperCase() + name.slice(1), name.slice(0, -2)]);
  }
}
