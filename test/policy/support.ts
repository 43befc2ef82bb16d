import { unknownCheckingProxy, unknownStringValue } from '@pulumi/policy/proxy';
import { clusterPolicies, ClusterPolicyOptions } from '../../src/policy';

/** What the Node SDK sends for an unknown value of any type. */
export const UNKNOWN = unknownStringValue;

export const resourceOf = (object, more = {}) => ({
  type: `kubernetes:${object.apiVersion}:${object.kind}`,
  urn: `urn:${object.kind}`,
  props: unknownCheckingProxy(object),
  ...more,
});

/** Runs the policies as the engine does, and gives each one's violations by the last word of its name. */
export function violations(resources, options: Partial<ClusterPolicyOptions> = {}): Record<string, string[]> {
  return Object.fromEntries(clusterPolicies({ kubernetesVersion: '1.34', ...options }).map((policy) => {
    const found: string[] = [];
    if ('validateStack' in policy) policy.validateStack({ resources }, (message, urn) => found.push(`${urn} ${message}`));
    else for (const resource of resources) policy.validateResource(resource, (message) => found.push(`${resource.urn} ${message}`));
    return [policy.name.split('-').at(-1), found];
  }));
}

export function errorsOf(objects, options: Partial<ClusterPolicyOptions> = {}): string[] {
  const { start, agree } = violations(objects.map((object) => resourceOf(object)), options);
  return [...start, ...agree];
}
