import { GateFact } from '../core/binary-facts';

export interface ListedFlag {
  /** The word after the name: the type, unless the description replaces it with a word in back quotes. */
  readonly word: string;
  /** Unset where it is the type's zero value. */
  readonly default?: string;
  readonly deprecated: boolean;
}

/** What `--help` lists. It leaves out hidden flags, GA and deprecated gates, and controllers' aliases. */
export interface Help {
  readonly flags: ReadonlyMap<string, ListedFlag>;
  readonly gates: ReadonlyMap<string, GateFact>;
  readonly controllers: readonly string[];
  readonly offByDefault: readonly string[];
  /** The minors listed for `--emulated-version`, ascending. */
  readonly emulates?: readonly string[];
}

const FLAG_LINE = /^(?: {2}-\w, | {6})--([\w.-]+)(?: (\S+(?: \S+)*?))??(?:\[=[^\]]*\])?(?: {2,}|$)/;
const GATE_LINE = /^\s*(?:kube:)?(\w+)=true\|false \((\w+) - default=(true|false)\)/gm;
const DEPRECATION = / \(DEPRECATED: [^]*\)$/;

export function parseHelp(text: string): Help {
  const names = (label: string) => new RegExp(`${label} controllers: ([\\w-]+(?:, [\\w-]+)*)`).exec(text)?.[1].split(', ') ?? [];
  const [, oldest, newest] = (/kube=1\.(\d+)\.\.1\.(\d+)/.exec(text.slice(text.indexOf('--emulated-version '))) ?? []).map(Number);
  return {
    flags: new Map(flagBlocks(text).map(parseFlag)),
    gates: new Map([...text.matchAll(GATE_LINE)].map(([, name, stage, value]) => [name, { stage, default: value === 'true' }])),
    controllers: names('All'),
    offByDefault: names('Disabled-by-default'),
    emulates: oldest === undefined ? undefined : Array.from({ length: newest - oldest + 1 }, (_, index) => `1.${oldest + index}`),
  };
}

/** Each flag's line with its indented continuation lines. */
function flagBlocks(text: string): string[] {
  const blocks: string[][] = [];
  let open: string[] | undefined;
  for (const line of text.split('\n')) {
    if (FLAG_LINE.test(line)) blocks.push(open = [line]);
    else if (/^\S/.test(line)) open = undefined;
    else open?.push(line);
  }
  return blocks.map((lines) => lines.join('\n').trimEnd());
}

function parseFlag(block: string): [string, ListedFlag] {
  const [, name, word = 'bool'] = FLAG_LINE.exec(block.split('\n')[0]) ?? [];
  const description = block.replace(DEPRECATION, '');
  // A description may end in its own "(default …)", but pflag always quotes a string's.
  const given = word === 'string' ? /^[^]* \(default ("(?:[^"\\]|\\.)*")\)$/.exec(description) : /^[^]* \(default (\S+)\)$/.exec(description);
  return [name, { word: word.replace(/^(\w+)\[=.*\]$/, '$1'), default: given ? unquote(given[1]) : undefined, deprecated: description !== block }];
}

/** Undoes Go's %q. */
export function unquote(text: string): string {
  return text.startsWith('"') ? JSON.parse(text.replace(/\\(?:x(\w\w)|.)/g, (escape, hex?: string) => (hex ? `\\u00${hex}` : escape))) as string : text;
}
