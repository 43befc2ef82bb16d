import { BinaryFacts } from '../../../src/core/binary-facts';
import { ControlPlaneKind } from '../../../src/core/component';
import { Random } from './random';

/** How far the binary is let run: through option validation, until it serves, or against an API server. */
export type Depth = 'parse' | 'serve' | 'live';

/** One command line. It carries no expected answer: the binary gives that. */
export interface Trial {
  readonly kind: ControlPlaneKind;
  readonly version: string;
  readonly family: string;
  readonly depth: Depth;
  readonly args: readonly string[];
}

export interface Verdict extends Trial {
  readonly outcome: 'starts' | 'refuses' | 'undecided';
  /** The binary's own words, when it did not start. */
  readonly said?: string;
}

/** What a family makes a line from: names, types and defaults out of the catalog, and never a rule. */
export interface Material {
  readonly kind: ControlPlaneKind;
  readonly minor: number;
  readonly facts: BinaryFacts;
  readonly random: Random;
  /** The release's flags that a line may set. */
  readonly flags: readonly string[];
}

/** One sort of command line, sound or broken. */
export interface Family {
  readonly name: string;
  readonly weight: number;
  /** All five by default. */
  readonly kinds?: readonly ControlPlaneKind[];
  /** Undefined when the release has nothing of the sort. The depth is parse by default. */
  make(material: Material): { readonly args: readonly string[]; readonly depth?: Depth } | undefined;
}
