import { ControllerFact, FlagFact, GateFact, Span } from '../core/binary-facts';

/** Whether the facts were taken from a binary or read in the release's source. */
export type Evidence = 'binary' | 'source';

export interface CataloguedRelease {
  readonly version: string;
  readonly evidence: Evidence;
  readonly gates: Evidence | 'unknown';
  readonly underscores: boolean;
  readonly emulates?: readonly string[];
}

export type Spans<Fact> = Readonly<Record<string, readonly (Span & Fact)[]>>;

/** One binary's file in `data/binaries`. Releases ascend, and each span starts and ends at one of them. */
export interface BinaryTable {
  readonly releases: readonly CataloguedRelease[];
  readonly flags: Spans<FlagFact>;
  readonly gates?: Spans<GateFact>;
  readonly controllers?: Spans<ControllerFact>;
  readonly providers?: Spans<object>;
}
