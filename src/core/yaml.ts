import type { LoadOptions } from 'js-yaml';
import { lazy } from './lazy';

// Version 4, since it is as lenient as kubectl about the indentation of [ ] and { }.
const yaml = lazy(() => require('js-yaml') as typeof import('js-yaml') & { types: Record<string, import('js-yaml').Type> });

export const DEEPEST_NESTING = 256;
/** How many values aliases may add to one document. */
export const MOST_ALIASED_VALUES = 1_000_000;
/** A long text counts as several values. */
const CHARACTERS_PER_VALUE = 100;

const TRUE = /^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;

/** As kubectl reads it: YAML 1.1's booleans and merge keys, but not its dates or base-60 numbers. */
const readingSchema = lazy(() => {
  const { FAILSAFE_SCHEMA, Type, types } = yaml();
  const bool = new Type('tag:yaml.org,2002:bool', { kind: 'scalar', resolve: (text) => TRUE.test(text) || FALSE.test(text), construct: (text) => TRUE.test(text) });
  const anyTag = (['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('', { kind, multi: true }));
  return FAILSAFE_SCHEMA.extend({ implicit: [types.null, bool, types.int, types.float, types.merge], explicit: anyTag });
});

/** Go reads more spellings as numbers than the standard has, such as `0X1F`, so whatever starts like one is quoted. */
const writingSchema = lazy(() => yaml().DEFAULT_SCHEMA.extend({
  implicit: [new (yaml().Type)('!numeric', { kind: 'scalar', resolve: (text) => /^[-+]?[\d.][\w.+-]*$/.test(text) })],
}));

/** YAML in which every string is read back as that string, by a YAML 1.1 or 1.2 reader. */
export function toYaml(value: unknown): string {
  return yaml().dump(value, { schema: writingSchema(), lineWidth: -1, noRefs: true, quotingType: '"' });
}

/** Reads every document; of two equal keys the last wins. Throws on the first fault, and past the limits. */
export function fromYaml(text: string, listener?: LoadOptions['listener']): unknown[] {
  const options = { schema: readingSchema(), json: true, listener, maxDepth: DEEPEST_NESTING, maxTotalMergeKeys: MOST_ALIASED_VALUES };
  const documents = yaml().loadAll(text, null, options);
  if (text.includes('&') && expandedSize(documents, new Map(), 0) > text.length + MOST_ALIASED_VALUES) {
    throw new Error(`its aliases add more than ${MOST_ALIASED_VALUES} values, or nest more than ${DEEPEST_NESTING} levels deep`);
  }
  if (/toString|\\[xuU]/.test(text)) keepPrintable(documents);
  return documents;
}

/** A key named toString hides the method, and a message that names the mapping would then throw. */
function keepPrintable(value: unknown): void {
  if (typeof value !== 'object' || value === null) return;
  if (Object.hasOwn(value, 'toString')) Object.defineProperty(value, Symbol.toPrimitive, { value: () => String({}), configurable: true });
  Object.values(value).forEach(keepPrintable);
}

/** An alias is read as a shared reference, which would be walked once for each use, or for ever. */
function expandedSize(value: unknown, sizes: Map<object, number>, depth: number): number {
  if (typeof value === 'string') return Math.ceil((value.length + 1) / CHARACTERS_PER_VALUE);
  if (typeof value !== 'object' || value === null) return 1;
  const known = depth > DEEPEST_NESTING ? Infinity : sizes.get(value);
  if (known !== undefined) return known;
  sizes.set(value, Infinity);
  const size = Object.values(value).reduce<number>((sum, item) => sum + expandedSize(item, sizes, depth + 1), 1);
  sizes.set(value, size);
  return size;
}
