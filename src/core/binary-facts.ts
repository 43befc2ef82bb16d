/** The releases for which a fact holds: `from` and later, up to but not including `before`. */
export interface Span {
  readonly from: string;
  readonly before?: string;
}

export interface FlagFact {
  /** pflag's word for the type. */
  readonly type: string;
  readonly default?: string;
  readonly deprecated?: boolean;
  readonly hidden?: boolean;
}

export interface GateFact {
  readonly stage: string;
  readonly default: boolean;
  readonly locked?: boolean;
}

export interface ControllerFact {
  readonly aliases?: readonly string[];
  readonly offByDefault?: boolean;
}

/** The names of one kind that a release takes, and what other releases did with them. */
export interface Names<Fact> {
  readonly current: ReadonlyMap<string, Fact>;
  history(name: string): readonly (Span & Fact)[];
}

/**
 * How near the catalog's entry is to the release that was asked for.
 * `ahead` is newer than every entry; `neighbour` has no entry in its own minor.
 */
export type Fit = 'exact' | 'sameMinor' | 'neighbour' | 'ahead';

/** What one release of one binary accepts. */
export interface BinaryFacts {
  readonly binary: string;
  /** The catalogued release that the facts are from. */
  readonly release: string;
  readonly fit: Fit;
  /** Whether `_` passes for `-` in a flag's name. */
  readonly underscores: boolean;
  readonly flags: Names<FlagFact>;
  /** Unset when the release's gates are not known in full. */
  readonly gates?: Names<GateFact>;
  readonly controllers: Names<ControllerFact>;
  readonly providers: Names<object>;
}
