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
  /** Only the Windows build has it; read in source. */
  readonly windowsOnly?: boolean;
}

export interface GateFact {
  readonly stage: string;
  readonly default: boolean;
  readonly locked?: boolean;
  /** Gates that must be on whenever this one is. */
  readonly needs?: readonly string[];
  /** By emulated minor, such as `1.33`, where the gate then differs; null where it is then refused. */
  readonly emulated?: Readonly<Record<string, Omit<GateFact, 'emulated' | 'needs'> | null>>;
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
  /** The minors that `--emulated-version` takes. */
  readonly emulates?: readonly string[];
  readonly flags: Names<FlagFact>;
  /** Unset when the release's gates are not known in full. */
  readonly gates?: Names<GateFact>;
  readonly controllers: Names<ControllerFact>;
  readonly providers: Names<object>;
}
