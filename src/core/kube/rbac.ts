import { KubeObject } from './object';

/** A permission that a binary uses. The same list writes our roles and judges other people's. */
export interface Permission {
  readonly group: string;
  readonly resource: string;
  readonly verbs: readonly string[];
  /** Those of `verbs` without which the binary exits or does no work. */
  readonly vital: readonly string[];
  /** Those of `verbs` that we grant though the binary is not known to miss them. */
  readonly spare?: readonly string[];
  readonly name?: string;
  /** Set when it uses some objects whose names we do not list, so that a rule limited by name may do. */
  readonly someNames?: boolean;
  /** Unset for the whole cluster. */
  readonly scope?: RoleScope;
  /** A Role that every cluster has and that grants this. */
  readonly builtInRole?: string;
}

export interface RoleScope {
  /** Tells this Role from the component's others, whatever the namespaces turn out to be. */
  readonly purpose: string;
  readonly namespace: string;
}

export interface PolicyRule {
  readonly apiGroups?: string[];
  readonly resources?: string[];
  readonly resourceNames?: string[];
  readonly verbs: string[];
}

export const RBAC_GROUP = 'rbac.authorization.k8s.io';

export function leasePermissions(scope: RoleScope, name: string): Permission[] {
  const lease = { group: 'coordination.k8s.io', resource: 'leases', scope };
  return [
    { ...lease, verbs: ['create'], vital: ['create'] },
    { ...lease, verbs: ['get', 'update'], vital: ['get', 'update'], name },
  ];
}

/** Joins permissions that differ only in their resource. */
export function policyRules(permissions: readonly Permission[]): PolicyRule[] {
  const rules = new Map<string, PolicyRule & { resources: string[] }>();
  for (const { group, resource, verbs, name } of permissions) {
    const key = `${group} ${verbs.join()} ${name}`;
    const rule = rules.get(key);
    if (!rule) rules.set(key, { apiGroups: [group], resources: [resource], ...(name === undefined ? {} : { resourceNames: [name] }), verbs: [...verbs] });
    else if (!rule.resources.includes(resource)) rule.resources.push(resource);
  }
  return [...rules.values()];
}

export function roleObject(metadata: KubeObject, rules: readonly PolicyRule[]): KubeObject {
  return { apiVersion: `${RBAC_GROUP}/v1`, kind: metadata.namespace === undefined ? 'ClusterRole' : 'Role', metadata, rules };
}

export function bindingObject(metadata: KubeObject, role: string, account: { name: string; namespace: string }): KubeObject {
  const kind = metadata.namespace === undefined ? 'ClusterRole' : 'Role';
  return {
    apiVersion: `${RBAC_GROUP}/v1`,
    kind: `${kind}Binding`,
    metadata,
    roleRef: { apiGroup: RBAC_GROUP, kind, name: role },
    subjects: [{ kind: 'ServiceAccount', ...account }],
  };
}
