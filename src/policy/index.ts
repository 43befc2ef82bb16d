import { checkOptions } from '../check/check-files';
import { checkObjects } from '../check/check-objects';
import { holdersOf } from '../check/input/documents';
import { withoutSecrets } from '../check/secrecy';
import { KubeObject } from '../core/kube/object';
import { Waiver } from '../core/props/addon-props';
import { boolean, list, required, struct, text } from '../core/props/shape';
import { describeFinding, isError, Report, throwErrors } from '../core/report';
import { RuleId } from '../core/rules';
import { versionText } from '../core/target-cluster';
import { parseKubernetesVersion } from '../core/version';
import { applyWaivers, waiverList } from '../core/waivers';
import { needsOthers, PolicyResource, readResource, ReadResource } from './resources';

export interface ClusterPolicyOptions {
  /** The version for objects that do not state their own. */
  readonly kubernetesVersion: string;
  /** Whether the stack is all that the cluster runs, so that a missing component is an error. */
  readonly complete?: boolean;
  readonly waivers?: Waiver[];
  /** Files that `cluster-constructs probe` wrote. */
  readonly catalogFiles?: string[];
}

type ReportViolation = (message: string, urn?: string) => void;

interface PolicyHeading {
  readonly name: string;
  readonly description: string;
  readonly enforcementLevel: 'mandatory' | 'advisory';
}

/** In the shape that `PolicyPack` takes, so that this entry needs no Pulumi package. */
export type ClusterPolicy = PolicyHeading & (
  | { validateResource(resource: PolicyResource, reportViolation: ReportViolation): void }
  | { validateStack(stack: { readonly resources: readonly PolicyResource[] }, reportViolation: ReportViolation): void }
);

interface Verdict {
  readonly source?: ReadResource;
  readonly fatal: boolean;
  readonly text: string;
}

const shape = struct<ClusterPolicyOptions>({ kubernetesVersion: required(versionText), complete: boolean, waivers: waiverList, catalogFiles: list(text) });
/** Pulumi orders resources by their dependencies, a membership is a Google resource, and a waiver may be for another of the pack's stacks. */
const NOT_FOR_PULUMI: readonly RuleId[] = ['crd-order', 'mesh-order', 'membership-missing', 'waiver-unused'];

/** Policies that judge every Kubernetes resource of a stack, after any transformation. Errors are mandatory and warnings advisory. */
export function clusterPolicies(options: ClusterPolicyOptions): ClusterPolicy[] {
  const faults = new Report();
  shape(options, '', faults);
  throwErrors(faults.findings, 'clusterPolicies');
  const settings = checkOptions({ ...options, version: parseKubernetesVersion(options.kubernetesVersion) });
  const given = (options.waivers ?? []).map((waiver) => ({ waiver, covers: () => true }));

  const judge = (resources: readonly ReadResource[], complete: boolean): Verdict[] => {
    const sources = new Map(resources.map((read) => [read.object, read]));
    const sourceOf = (object?: KubeObject) => object && sources.get(holdersOf(object).at(-1) ?? object);
    // With a provider for each of several clusters, a name is looked for under the same provider first.
    const { findings, waivers } = checkObjects([...sources.keys()], { ...settings, complete, fileOf: (object) => sourceOf(object)?.resource.provider?.urn });
    const doubted = new Set(resources.flatMap(({ doubts }) => [...doubts.shared]));
    return applyWaivers(findings, [...waivers, ...given]).filter(({ rule }) => !NOT_FOR_PULUMI.includes(rule)).map(withoutSecrets).map((finding) => {
      const source = sourceOf(finding.owner ?? finding.at?.object);
      const uncertain = doubted.has(finding.rule) || source?.doubts.own.has(finding.rule) === true;
      return { source, fatal: isError(finding) && !uncertain, text: `${describeFinding(finding)}${uncertain ? ' A value that is unknown in this preview may settle it.' : ''}` };
    });
  };
  const errorsAlone = (read: ReadResource) => (needsOthers(read) ? [] : judge([read], false).filter(({ fatal }) => fatal).map(({ text }) => text));
  const overStack = (wanted: (verdict: Verdict) => boolean) => ({ resources }: { readonly resources: readonly PolicyResource[] }, reportViolation: ReportViolation) => {
    for (const { text, source } of judge(resources.flatMap(readResource), settings.complete).filter(wanted)) reportViolation(text, source?.resource.urn);
  };

  return [
    {
      name: 'cluster-components-start',
      description: 'Each add-on and control-plane component would start.',
      enforcementLevel: 'mandatory',
      validateResource: (resource, reportViolation) => readResource(resource).flatMap(errorsAlone).forEach((message) => reportViolation(message)),
    },
    {
      name: 'cluster-components-agree',
      description: 'The components have the roles and the companions that they need.',
      enforcementLevel: 'mandatory',
      validateStack: overStack(({ fatal, source, text }) => fatal && !(source && errorsAlone(source).includes(text))),
    },
    {
      name: 'cluster-components-warnings',
      description: 'Nothing is deprecated, risky or unchecked.',
      enforcementLevel: 'advisory',
      validateStack: overStack(({ fatal }) => !fatal),
    },
  ];
}
