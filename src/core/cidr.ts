import { isIP } from 'node:net';

export interface Cidr {
  readonly text: string;
  readonly family: 4 | 6;
  readonly prefix: number;
}

/** As Kubernetes reads a range: host bits may be set, and IPv4 octets may have leading zeros. */
export function parseCidr(text: string): Cidr | undefined {
  const match = /^([^/%]+)\/(\d{1,9})$/.exec(text);
  if (!match) return undefined;
  const address = match[1].includes(':') ? match[1] : match[1].replace(/\b0+(?=\d)/g, '');
  const family = isIP(address);
  const prefix = Number(match[2]);
  if (family !== 4 && family !== 6) return undefined;
  return prefix <= (family === 4 ? 32 : 128) ? { text, family, prefix } : undefined;
}

/** One range, or two of different families; otherwise the reason why not. */
export function parseCidrList(text: string): Cidr[] | string {
  if (text.trim() === '') return 'is empty';
  const items = text.trim().split(',');
  const ranges = items.flatMap((item) => parseCidr(item) ?? []);
  if (ranges.length < items.length) return /\s/.test(text.trim()) ? 'has a space in it' : 'is not a list of CIDR ranges';
  if (ranges.length > 2) return 'has more than two ranges';
  if (ranges.length === 2 && ranges[0].family === ranges[1].family) return `has two IPv${ranges[0].family} ranges`;
  return ranges;
}
