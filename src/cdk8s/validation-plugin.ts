import type { FileFinding } from '../check/check-files';
import { boolean, list, struct, text } from '../core/props/shape';
import { describeFinding, isError, Report, throwErrors } from '../core/report';
import { versionText } from '../core/target-cluster';
import { parseKubernetesVersion } from '../core/version';

/** The `properties` of the plugin's entry in `cdk8s.yaml`. */
export interface ValidationPluginProps {
  /**
   * The version, in quotes, for objects that do not state their own.
   * @default - what depends on a version is not checked
   */
  readonly kubernetesVersion?: string;
  /**
   * Whether the output is all that the cluster runs, so that a missing component is an error.
   * @default false
   */
  readonly complete?: boolean;
  /**
   * Whether warnings fail too.
   * @default false
   */
  readonly strict?: boolean;
  /**
   * A waiver file.
   * @default - none
   */
  readonly waiverFile?: string;
  /**
   * Files that `cluster-constructs probe` wrote.
   * @default - none
   */
  readonly catalogFiles?: string[];
}

/** The part of cdk8s-cli's context that we use. */
interface ValidationContext {
  readonly manifests: readonly string[];
  readonly logger: { log(message: string): void };
  readonly report: { addViolation(violation: object): void; submit(status: 'success' | 'failure'): void };
}

type Violation = Pick<FileFinding, 'message' | 'fix' | 'file' | 'line' | 'object'>;

const shape = struct<ValidationPluginProps>({ kubernetesVersion: versionText, complete: boolean, strict: boolean, waiverFile: text, catalogFiles: list(text) });

/** For `validations` in `cdk8s.yaml`: judges every file that `cdk8s synth` wrote. */
export class ValidationPlugin {
  public constructor(private readonly props: ValidationPluginProps = {}) {
    const report = new Report();
    shape(props, 'properties', report);
    throwErrors(report.findings, 'cdk8s.yaml');
  }

  /** Called by cdk8s-cli. */
  public validate(context: unknown): void {
    const { manifests, logger, report } = context as ValidationContext;
    // Loaded here, since a synthesis without the plugin reads no files.
    const { checkFiles } = require('../check/check-files') as typeof import('../check/check-files');
    const { readInput } = require('../check/input/files') as typeof import('../check/input/files');
    const { findings, unreadable } = checkFiles(readInput([...manifests].sort()), { ...this.props, version: parseKubernetesVersion(this.props.kubernetesVersion ?? '') });

    // The report has no severities, so a warning is only logged.
    const failing = findings.filter((finding) => isError(finding) || this.props.strict);
    for (const warning of findings.filter((finding) => !failing.includes(finding))) logger.log(`warning: ${warning.file}:${warning.line}: ${describeFinding(warning)}`);
    const violate = (ruleName: string, { message, fix, file, line, object }: Violation) => report.addViolation({
      ruleName,
      recommendation: message,
      fix,
      violatingResources: [{ resourceName: object?.slice(object.indexOf(' ') + 1) ?? 'N/A', manifestPath: file, locations: [`line ${line ?? 1}`] }],
    });
    for (const finding of failing) violate(finding.rule, finding);
    for (const fault of unreadable) violate('unreadable', { ...fault, fix: 'mend what writes this file' });
    report.submit(failing.length + unreadable.length > 0 ? 'failure' : 'success');
  }
}
