import { ComponentKind } from '../core/component';

type Advice = Readonly<Record<string, string>>;

/** What to do about a flag that is gone, for one kind of component or for `any`. */
export function replacementFor(kind: ComponentKind, flag: string): string | undefined {
  const advice: Readonly<Record<string, Advice | undefined>> = require('./data/replacements.json');
  return [advice[kind], advice.any].find((table) => table && Object.hasOwn(table, flag))?.[flag];
}
