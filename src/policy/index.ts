import { checkOptions } from '../check/check-files';
import { checkObjects } from '../check/check-objects';
import { withoutSecrets } from '../check/secrecy';
import { KubeObject } from '../core/kube/object';
import { pendingValue } from '../core/placeholder';
import { Waiver } from '../core/props/addon-props';
import { boolean, list, required, struct, text } from '../core/props/shape';
import { describeFinding, isError, Report, RuleFinding, throwErrors } from '../core/report';
import { versionText } from '../core/target-cluster';
import { parseKubernetesVersion } from '../core/version';
import { applyWaivers, waiverList } from '../core/waivers';

export interface ClusterPolicyOptions {
  /** The version for objects that do not state their own. */
  readonly kubernetesVersion: string;
  /** Whether the stack is all that the cluster runs, so that a missing component is an error. */
  readonly complete?: boolean;
  readonly waivers?: Waiver[];
  /** Files that `cluster-constructs probe` wrote. */
  readonly catalogFiles?: string[];
}

interface PolicyResource {
  readonly type: string;
  readonly urn: string;
  readonly props: unknown;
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

const shape = struct<ClusterPolicyOptions>({ kubernetesVersion: required(versionText), complete: boolean, waivers: waiverList, catalogFiles: list(text) });
/** Pulumi orders resources by their dependencies, not by their place in a list. */
const NOT_FOR_PULUMI = ['crd-order', 'mesh-order', 'membership-missing', 'waiver-unused'];

/** Policies that judge every Kubernetes resource of a stack, after any transformation. Errors are mandatory and warnings advisory. */
export function clusterPolicies(options: ClusterPolicyOptions): ClusterPolicy[] {
  const faults = new Report();
  shape(options, '', faults);
  throwErrors(faults.findings, 'clusterPolicies');
  const settings = checkOptions({ ...options, version: parseKubernetesVersion(options.kubernetesVersion) });
  const given = (options.waivers ?? []).map((waiver) => ({ waiver, covers: () => true }));

  const judge = (objects: KubeObject[], complete: boolean): RuleFinding[] => {
    const { findings, waivers } = checkObjects(objects, { ...settings, complete });
    return applyWaivers(findings, [...waivers, ...given]).filter(({ rule }) => !NOT_FOR_PULUMI.includes(rule)).map(withoutSecrets);
  };
  const errorsAlone = (object: KubeObject) => judge([object], false).filter(isError).map(describeFinding);
  const overStack = (wanted: (finding: RuleFinding) => boolean) => ({ resources }: { readonly resources: readonly PolicyResource[] }, reportViolation: ReportViolation) => {
    const urns = new Map(resources.flatMap((resource) => objectOf(resource).map((object) => [object, resource.urn] as const)));
    for (const finding of judge([...urns.keys()], settings.complete).filter(wanted)) reportViolation(describeFinding(finding), finding.owner && urns.get(finding.owner));
  };

  return [
    {
      name: 'cluster-components-start',
      description: 'Each add-on and control-plane component would start.',
      enforcementLevel: 'mandatory',
      validateResource: (resource, reportViolation) => objectOf(resource).flatMap(errorsAlone).forEach((message) => reportViolation(message)),
    },
    {
      name: 'cluster-components-agree',
      description: 'The components have the roles and the companions that they need.',
      enforcementLevel: 'mandatory',
      validateStack: overStack((finding) => isError(finding) && !(finding.owner && errorsAlone(finding.owner).includes(describeFinding(finding)))),
    },
    {
      name: 'cluster-components-warnings',
      description: 'Nothing is deprecated, risky or unchecked.',
      enforcementLevel: 'advisory',
      validateStack: overStack((finding) => !isError(finding)),
    },
  ];
}

function objectOf({ type, props }: PolicyResource): KubeObject[] {
  // A patch is only part of an object.
  return type.startsWith('kubernetes:') && !type.endsWith('Patch') ? [known(() => props) as KubeObject] : [];
}

/** In a preview, reading an unknown value throws, and that would turn the whole verdict into a note. */
function known(read: () => unknown): unknown {
  let value: unknown;
  try {
    value = read();
  } catch {
    return pendingValue(0);
  }
  if (typeof value !== 'object' || value === null) return value;
  const holder = value as Record<string, unknown>;
  const entries = Object.keys(holder).filter((key) => key !== 'status' && key !== '__inputs').map((key) => [key, known(() => holder[key])] as const);
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}
