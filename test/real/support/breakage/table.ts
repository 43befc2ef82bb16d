import { RuleId } from '../../../../src/core/rules';
import { addArgs, deny, Edit } from './edits';

/** What the binary does. `log` ties that to the breakage, and not to a slip in the set-up. */
export type Outcome =
  | { readonly does: 'exits' | 'does no work'; readonly log: RegExp }
  | { readonly does: 'fails its probe' | 'works' };

/** One way to break sound output. The rule is an error, unless the binary works all the same. */
export interface Breakage<Props = never> {
  readonly rule: RuleId;
  readonly what: string;
  readonly outcome: Outcome;
  readonly props?: Partial<Props>;
  readonly edit?: Edit;
}

export const exits = (log: RegExp): Outcome => ({ does: 'exits', log });
export const idles = (log: RegExp): Outcome => ({ does: 'does no work', log });
export const FAILS_PROBE: Outcome = { does: 'fails its probe' };
export const WORKS: Outcome = { does: 'works' };

/** A row for arguments that are added to the container's, split at spaces. */
export function given(rule: RuleId, args: string, outcome: Outcome): Breakage {
  return { rule, what: args, outcome, edit: addArgs(...args.split(' ')) };
}

/** A row for a permission that is taken away. */
export function denied<Props>(verb: string, resource: string, outcome: (log: RegExp) => Outcome, props?: Partial<Props>): Breakage<Props> {
  const refusal = new RegExp(`cannot ${verb} resource \\\\?"${resource}\\\\?"`);
  return { rule: 'rbac-missing', what: `no ${verb} on ${resource}${props ? `, given ${JSON.stringify(props)}` : ''}`, outcome: outcome(refusal), props, edit: deny(verb, resource) };
}
