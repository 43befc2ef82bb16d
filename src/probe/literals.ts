const ELF_MAGIC = 0x7f454c46;
const LONGEST_NAME = 80;

/** Every component has this message, and Go's linker keeps all string literals together. */
const LANDMARK = 'unknown shorthand flag: ';
const REACH = 4_000_000;

/** How far apart, in bytes, two entries of one table of gates are at most. */
const TABLE_GAP = 2_000;
const FEWEST_IN_TABLE = 8;
const NEAR = 2;
const GATE_LIKE = /^(?=.*[a-z])(?=.*[A-Z])[A-Za-z0-9]{5,}$/;

export interface Reference {
  /** Where in the file the literal is used. */
  readonly at: number;
  readonly text: string;
}

/** The strings in a Go binary. They only suggest names: the binary is then asked about each. */
export class Literals {
  static of(file: Buffer): Literals {
    const landmark = file.indexOf(LANDMARK);
    if (landmark < 0 || file.readUInt32BE(0) !== ELF_MAGIC) return new Literals([], undefined);
    const [start, end] = [Math.max(0, landmark - REACH), Math.min(file.length, landmark + REACH)];
    return new Literals(referencesIn(file, start, end), file.toString('latin1', start, end));
  }

  readonly names: ReadonlySet<string>;

  constructor(private readonly references: readonly Reference[], private readonly text: string | undefined) {
    this.names = new Set(references.map((reference) => reference.text));
  }

  /** False only if the binary surely lacks the text. */
  mayHave(text: string): boolean {
    return this.text?.includes(text) ?? true;
  }

  /** Other names that stand next to a known gate where many are used, and so may be in the same table. */
  besideGates(known: ReadonlySet<string>): string[] {
    const groups: Reference[][] = [];
    for (const reference of this.references.filter(({ text }) => GATE_LIKE.test(text))) {
      const group = groups.at(-1);
      if (group && reference.at - group[group.length - 1].at <= TABLE_GAP) group.push(reference);
      else groups.push([reference]);
    }
    return groups.map((group) => [...new Set(group.map(({ text }) => text))])
      .filter((names) => names.filter((name) => known.has(name)).length >= FEWEST_IN_TABLE)
      .flatMap((names) => names.filter((name, index) => !known.has(name) && names.slice(Math.max(0, index - NEAR), index + NEAR + 1).some((near) => known.has(near))));
  }
}

/** Literals have no terminator, so each is taken to end where the next one that is referred to starts. */
function referencesIn(file: Buffer, start: number, end: number): Reference[] {
  const uses = [...addressLoads(file, start, end), ...stringHeaders(file, start, end)].sort((left, right) => left.at - right.at);
  const starts = [...new Set(uses.map(({ target }) => target))].sort((left, right) => left - right);
  const lengths = new Map(starts.map((target, index) => [target, (starts[index + 1] ?? end) - target]));
  return uses.flatMap(({ at, target, length = lengths.get(target) ?? 0 }) => {
    const text = length <= LONGEST_NAME ? file.toString('latin1', target, target + length) : '';
    return /^[\w.-]{3,}$/.test(text) ? [{ at, text }] : [];
  });
}

interface Use {
  readonly at: number;
  readonly target: number;
  readonly length?: number;
}

/** amd64's `LEA register, [RIP + offset]`. Other architectures yield fewer suggestions. */
function addressLoads(file: Buffer, start: number, end: number): Use[] {
  const uses: Use[] = [];
  const last = Math.min(end, file.length - 7);
  for (let at = 0; at < last; at++) {
    if (file[at + 1] !== 0x8d || (file[at] & 0xfb) !== 0x48 || (file[at + 2] & 0xc7) !== 0x05) continue;
    const target = at + 7 + file.readInt32LE(at + 3);
    if (target >= start && target < end) uses.push({ at, target });
  }
  return uses;
}

/** Pairs of an address and a length in static data. */
function stringHeaders(file: Buffer, start: number, end: number): Use[] {
  const base = loadAddress(file);
  const words = new Uint32Array(file.buffer, file.byteOffset, Math.floor(file.length / 4));
  const uses: Use[] = [];
  for (let index = 0; index + 3 < words.length; index += 2) {
    const target = words[index] - base;
    const length = words[index + 2];
    if (target >= start && target < end && words[index + 1] === 0 && words[index + 3] === 0 && length > 0 && length < 0x10000) uses.push({ at: index * 4, target, length });
  }
  return uses;
}

/** The address of the file's first byte, from the first loadable segment of a 64-bit ELF file. */
function loadAddress(file: Buffer): number {
  const [table, size, count] = [file.readUInt32LE(0x20), file.readUInt16LE(0x36), file.readUInt16LE(0x38)];
  for (let header = table; header < Math.min(table + size * count, file.length - 20); header += size) {
    if (file.readUInt32LE(header) === 1) return file.readUInt32LE(header + 16) - file.readUInt32LE(header + 8);
  }
  return 0;
}
