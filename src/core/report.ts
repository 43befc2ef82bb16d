import { Severity } from './finding';
import { KubeObject, Location } from './kube/object';
import { RuleId } from './rules';

export interface Problem {
  readonly message: string;
  readonly fix: string;
  readonly subject?: string;
  readonly at?: Location;
  /** Set on a faulty prop that rendering can do without, so that the other findings are not hidden. */
  readonly skippable?: boolean;
}

export interface RuleFinding extends Problem {
  readonly rule: RuleId;
  readonly severity: Severity;
  /** The object whose waivers apply; `at` may point into another, such as its role. */
  readonly owner?: KubeObject;
}

/** Collects findings, so that all of them are reported together. */
export class Report {
  public constructor(public readonly findings: RuleFinding[] = [], private readonly origin?: Location) {}

  /** The same list, with findings placed at `origin` unless they say otherwise. */
  public about(origin: Location): Report {
    return new Report(this.findings, origin);
  }

  public error(rule: RuleId, problem: Problem): void {
    this.add(Severity.ERROR, rule, problem);
  }

  public warning(rule: RuleId, problem: Problem): void {
    this.add(Severity.WARNING, rule, problem);
  }

  public errorIf(fatal: boolean, rule: RuleId, problem: Problem): void {
    this.add(fatal ? Severity.ERROR : Severity.WARNING, rule, problem);
  }

  public get hasErrors(): boolean {
    return this.findings.some(isError);
  }

  private add(severity: Severity, rule: RuleId, problem: Problem): void {
    this.findings.push({ rule, severity, ...problem, at: problem.at ?? this.origin, owner: this.origin?.object });
  }
}

export function isError(finding: { readonly severity: Severity }): boolean {
  return finding.severity === Severity.ERROR;
}

/** A test that passes a finding only the first time that its place has one with that key. */
export function firstAtItsPlace(keyOf: (finding: RuleFinding) => string): (finding: RuleFinding) => boolean {
  const seen = new Map<KubeObject | undefined, Set<string>>();
  return (finding) => {
    const key = `${finding.at?.path.join('/')} ${keyOf(finding)}`;
    const keys = seen.get(finding.at?.object) ?? new Set<string>();
    if (keys.has(key)) return false;
    seen.set(finding.at?.object, keys.add(key));
    return true;
  };
}

export function describeFinding(finding: { readonly rule: string; readonly message: string; readonly fix: string }): string {
  return `${finding.rule}: ${finding.message}. Fix: ${finding.fix}.`;
}

/** For callers that cannot wait for synthesis: throws every error at once. */
export function throwErrors(findings: readonly RuleFinding[], where: string): void {
  const errors = findings.filter(isError);
  if (errors.length > 0) {
    throw new Error(errors.map((error) => `[${where}] ${describeFinding(error)}`).join('\n'));
  }
}
