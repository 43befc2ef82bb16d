import * as pulumi from '@pulumi/pulumi';
import { pendingValue } from '../core/placeholder';
import { isPlainObject } from '../core/props/shape';
import { isTargetCluster } from '../core/target-cluster';

/** Finds the Outputs and promises in a component's args, and makes copies of the args with plain values in their place. */
export class PendingInputs<Args> {
  public readonly inputs: pulumi.Output<unknown>[] = [];
  /** Where each input was first found. */
  public readonly paths: string[] = [];
  /** The user's own TargetCluster for each copy of one. */
  public readonly originals = new WeakMap<object, object>();
  private readonly indexes = new Map<unknown, number>();

  public constructor(private readonly args: unknown) {}

  /** The args with the `known` values filled in, and a pending value for every other input. */
  public fill(known: ReadonlyMap<number, unknown> = new Map()): Args {
    const copies = new Map<object, unknown>();
    const copy = (value: unknown, path: string): unknown => {
      if (pulumi.Output.isInstance(value) || value instanceof Promise) {
        const index = this.indexOf(value, path);
        return known.has(index) ? known.get(index) ?? undefined : pendingValue(index);
      }
      if (typeof value !== 'object' || value === null) return value;
      if (copies.has(value)) return copies.get(value);
      if (!Array.isArray(value) && !isPlainObject(value) && !isTargetCluster(value) && !('_choice' in value)) return value;

      // pulumi.output() would strip the prototypes of our own classes.
      const result = (Array.isArray(value) ? [] : Object.create(Object.getPrototypeOf(value))) as Record<string, unknown>;
      copies.set(value, result);
      this.originals.set(result, value);
      for (const [key, item] of Object.entries(value)) {
        const inner = ['_choice', '_props', 'options'].includes(key) ? path : [path, key].filter(Boolean).join('.');
        Object.defineProperty(result, key, { value: copy(item, inner), enumerable: true, writable: true, configurable: true });
      }
      return result;
    };
    return copy(this.args, '') as Args;
  }

  private indexOf(input: unknown, path: string): number {
    const index = this.indexes.get(input) ?? this.inputs.length;
    if (index === this.inputs.length) {
      this.indexes.set(input, index);
      this.inputs.push(pulumi.output(input));
      this.paths.push(path);
    }
    return index;
  }
}
