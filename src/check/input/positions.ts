import { Location } from '../../core/kube/object';
import { holdersOf, originOf, Source } from './documents';
import { nodeAt, syntaxTree } from './syntax-tree';

const WIDEST_EXCERPT = 160;

export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The source line, and the part of it to mark. Unset where it might show a Secret's value. */
  readonly excerpt?: { readonly text: string; readonly from: number; readonly length: number };
}

interface Stretch {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
  /** The text around it that is known to be the same object's. Unset where that may hold a Secret. */
  readonly within?: { readonly start: number; readonly end: number };
}

const lineStarts = new WeakMap<Source, number[]>();

/** Where a finding is in its file. `subject` narrows it within a list or a script. */
export function positionOf(location: Location, subject?: string): Position | undefined {
  const stretch = stretchOf(location, subject, true);
  if (stretch?.source.file === undefined) return undefined;
  const { source, start, end, within } = stretch;
  const { line, column } = lineAndColumn(source, start);
  const position = { file: source.file ?? '', line, column };
  if (!within || holdersOf(location.object).some(({ kind }) => kind === 'Secret')) return position;

  // On a line of JSON the neighbouring object may be a Secret, so the excerpt stops where this one does.
  const lineStart = start - column + 1;
  const followsAnother = within.start - lineStart > WIDEST_EXCERPT || source.text.slice(lineStart, within.start).trim().length > 1;
  const first = Math.max(lineStart, start - WIDEST_EXCERPT / 2, followsAnother ? within.start : 0);
  const text = source.text.slice(first, Math.min(within.end, first + WIDEST_EXCERPT)).split(/[\r\n]/)[0].trimEnd();
  return { ...position, excerpt: { text, from: start - first, length: Math.max(1, Math.min(end, first + text.length) - start) } };
}

export function lineAndColumn(source: Source, offset: number): { line: number; column: number } {
  const starts = startsOf(source);
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (starts[middle] <= offset) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, column: offset - starts[low] + 1 };
}

function startsOf(source: Source): number[] {
  const starts = lineStarts.get(source) ?? [0, ...Array.from(source.text.matchAll(/\n|\r(?!\n)/g), ({ index }) => index + 1)];
  lineStarts.set(source, starts);
  return starts;
}

function stretchOf({ object, path }: Location, subject: string | undefined, withKey: boolean): Stretch | undefined {
  const origin = originOf(object);
  if (!origin) return undefined;
  const { source } = origin.document;
  const root = nodeAt(syntaxTree(origin.document), origin.path).node;
  const { node, key } = nodeAt(root, path);
  const within = object.kind === 'ConfigMap' && source.text.slice(root.start, root.end).includes('Secret') ? undefined : root;
  const { start, end } = typeof node.value === 'object' ? key ?? node : { start: (withKey && key?.start) || node.start, end: node.end };
  const found = subject && typeof node.value === 'string' && /[,\n]/.test(node.value) ? indexOfName(source.text.slice(start, end), subject) : -1;
  const own = found < 0 ? { source, start, end, within } : { source, start: start + found, end: start + found + (subject?.length ?? 0), within };
  return source.holder ? inHolder(own, source.holder) : own;
}

/** A flag's name may also be part of another word, as `port` is of `export`. */
function indexOfName(text: string, name: string): number {
  const flag = text.indexOf(`--${name}`);
  return flag < 0 ? text.indexOf(name) : flag + '--'.length;
}

/** A literal block keeps its lines, so a place inside it is a place in the file. */
function inHolder(inner: Stretch, holder: Location): Stretch | undefined {
  const outer = stretchOf(holder, undefined, false);
  if (!outer || outer.source.text[outer.start] !== '|') return outer;
  const starts = startsOf(outer.source);
  const { line, column } = lineAndColumn(inner.source, inner.start);
  const lineStart = starts[lineAndColumn(outer.source, outer.start).line + line - 1];
  const indentOf = (text: string, from: number) => /^ */.exec(text.slice(from, from + 400))?.[0].length ?? 0;
  const start = lineStart + indentOf(outer.source.text, lineStart) - indentOf(inner.source.text, inner.start - column + 1) + column - 1;
  const shift = start - inner.start;
  return { source: outer.source, start, end: inner.end + shift, within: inner.within && { start: inner.within.start + shift, end: inner.within.end + shift } };
}
