/** How much a finding matters. */
export enum Severity {
  /** It will not start, not schedule, not do its job, or is not pinned to a release. Synthesis fails. */
  ERROR = 'error',
  /** It works but is deprecated, risky or unsupported, or it could not be checked. */
  WARNING = 'warning',
}

/** One thing that a rule found. */
export interface Finding {
  /** The rule's stable id, such as `flag-removed`. */
  readonly rule: string;
  /** Whether it stops synthesis. */
  readonly severity: Severity;
  /** The value given and what is wrong with it. */
  readonly message: string;
  /** What to do about it. */
  readonly fix: string;
  /**
   * The flag, gate, image or resource concerned, as a waiver names it.
   *
   * @default - the finding is about the component as a whole
   */
  readonly subject?: string;
  /** The path of the construct that the finding belongs to. */
  readonly path: string;
}
