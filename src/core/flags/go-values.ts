import { isIP } from 'node:net';

const BOOLEANS = new Map([
  ...['1', 't', 'T', 'true', 'True', 'TRUE'].map((word) => [word, true] as const),
  ...['0', 'f', 'F', 'false', 'False', 'FALSE'].map((word) => [word, false] as const),
]);
const INTEGER = /^([+-]?)(0[xX](?:_?[0-9a-fA-F])+|0[bB](?:_?[01])+|0[oO](?:_?[0-7])+|0(?:_?[0-7])*|[1-9](?:_?\d)*)$/;
const DECIMAL_FLOAT = /^[+-]?(?:\d(?:_?\d)*(?:\.(?:\d(?:_?\d)*)?)?|\.\d(?:_?\d)*)(?:[eE][+-]?\d(?:_?\d)*)?$/;
const HEX_FLOAT = /^([+-]?)0[xX](?=\.?[0-9a-fA-F])([0-9a-fA-F]*)\.?([0-9a-fA-F]*)[pP]([+-]?\d+)$/;
const DURATION_PART = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h)/y;
const SECONDS: Readonly<Record<string, number>> = { ns: 1e-9, us: 1e-6, µs: 1e-6, μs: 1e-6, ms: 1e-3, s: 1, m: 60, h: 3600 };
const LARGEST_FLOAT32 = 3.4028235677973362e38;

/** Go's strconv.ParseBool. */
export function parseGoBool(text: string): boolean | undefined {
  return BOOLEANS.get(text);
}

/** Go's strconv.ParseInt and ParseUint with base 0, so `010` is eight. */
export function parseGoInt(text: string, bits = 64, signed = true): number | undefined {
  const match = text.length <= 100 ? INTEGER.exec(text) : null;
  if (!match || (!signed && match[1] !== '')) return undefined;
  const size = BigInt(match[2].replace(/_/g, '').replace(/^0(?=\d)/, '0o'));
  const value = match[1] === '-' ? -size : size;
  return (signed ? BigInt.asIntN(bits, value) : BigInt.asUintN(bits, value)) === value ? Number(value) : undefined;
}

/** Go's strconv.Atoi: decimal only, so `010` is ten. */
export function parseGoDecimal(text: string): number | undefined {
  return /^[+-]?\d{1,18}$/.test(text) ? Number(text) : undefined;
}

/** Go's strconv.ParseFloat. */
export function parseGoFloat(text: string, bits = 64): number | undefined {
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return NaN;
  const hex = HEX_FLOAT.exec(text);
  if (!hex && !DECIMAL_FLOAT.test(text)) return undefined;
  const value = hex ? parseInt(hex[1] + hex[2] + hex[3], 16) * 2 ** (Number(hex[4]) - 4 * hex[3].length) : Number(text.replace(/_/g, ''));
  return Math.abs(value) <= (bits === 32 ? LARGEST_FLOAT32 : Number.MAX_VALUE) ? value : undefined;
}

/** Go's time.ParseDuration, in seconds. */
export function parseGoDuration(text: string): number | undefined {
  const body = text.replace(/^[+-]/, '');
  if (body === '0') return 0;
  let seconds = 0;
  DURATION_PART.lastIndex = 0;
  do {
    const part = DURATION_PART.exec(body);
    if (!part) return undefined;
    seconds += Number(part[1]) * SECONDS[part[2]];
  } while (DURATION_PART.lastIndex < body.length);
  if (seconds * 1e9 > 2 ** 63) return undefined;
  return text.startsWith('-') ? -seconds : seconds;
}

/** One line of Go's encoding/csv, which is how pflag splits a list. */
export function parseGoList(text: string): string[] | undefined {
  if (text === '') return [];
  const field = /(?:"((?:[^"]|"")*)"|([^",]*))(,|$)/y;
  const items: string[] = [];
  for (;;) {
    const match = field.exec(text);
    if (!match) return undefined;
    items.push(match[2] ?? match[1].replace(/""/g, '"'));
    if (match[3] === '') return items;
  }
}

export function formatGoList(items: readonly string[]): string {
  return items.map((item) => (/[",\r\n]|^$/.test(item) ? `"${item.replace(/"/g, '""')}"` : item)).join(',');
}

/** Kubernetes' ParseIPSloppy, which allows leading zeros as Go did before 1.17. */
export function isSloppyIp(text: string): boolean {
  return text === text.trim() && isGoIp(text.replace(/(?<![\da-f])0+(?=\d)/gi, ''));
}

export function isGoIp(text: string): boolean {
  return isIP(text.trim()) !== 0 && !text.includes('%');
}
