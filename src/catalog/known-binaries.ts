import { ComponentKind } from '../core/component';

/** How a binary of the catalog is recognised in a manifest. */
export interface KnownBinary {
  /** The name of its files in the catalog. */
  readonly binary: string;
  readonly kind: ComponentKind;
  readonly cloud?: string;
  /** File names that no other program has. */
  readonly commands: readonly string[];
  /** Ends of repository paths, which a mirror keeps. */
  readonly images: readonly string[];
}

export const KNOWN_BINARIES: readonly KnownBinary[] = require('./data/known-binaries.json');

export function knownBinary(binary: string): KnownBinary | undefined {
  return KNOWN_BINARIES.find((known) => known.binary === binary);
}
