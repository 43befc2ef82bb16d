import { lazy } from './lazy';

const encodings = lazy(() => require('whatwg-encoding') as { decode(bytes: Uint8Array, fallback: string): string });

/** The WHATWG decode: a byte-order mark chooses UTF-8 or UTF-16, and is dropped. */
export function decodeText(bytes: Uint8Array): string {
  return encodings().decode(bytes, 'UTF-8');
}
