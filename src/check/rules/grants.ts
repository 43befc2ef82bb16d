import { AUTHENTICATION_READER } from '../../addons/cloud-controller-manager/permissions';
import { append, Bundle, sameNamespace } from '../../core/kube/bundle';
import { KubeObject, listAt, namespaceOf, textAt, valueAt } from '../../core/kube/object';
import { Permission } from '../../core/kube/rbac';
import { hasPlaceholder } from '../../core/placeholder';

const BUILT_IN_RULES = new Map<string | undefined, readonly unknown[]>([
  ['cluster-admin', [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }]],
  [AUTHENTICATION_READER, [{ apiGroups: [''], resources: ['configmaps'], resourceNames: ['extension-apiserver-authentication'], verbs: ['get', 'list', 'watch'] }]],
  ['system:auth-delegator', [{ apiGroups: ['authentication.k8s.io', 'authorization.k8s.io'], resources: ['tokenreviews', 'subjectaccessreviews'], verbs: ['create'] }]],
]);

/** What one binding gives. */
export interface Grant {
  readonly clusterWide: boolean;
  readonly namespace?: string;
  /** Unset when the role is not in the input, or aggregates others. */
  readonly rules?: readonly unknown[];
  readonly role?: KubeObject;
}

const bindingIndexes = new WeakMap<Bundle, Map<string, { binding: KubeObject; namespace?: string }[]>>();

export function grantsOf(bundle: Bundle, account: string, namespace: string | undefined): Grant[] {
  const index = bindingIndexes.get(bundle) ?? indexBindings(bundle);
  const groups = ['system:authenticated', 'system:serviceaccounts', `system:serviceaccounts:${namespace}`];
  return [`ServiceAccount ${account}`, `User system:serviceaccount:${namespace}:${account}`, ...groups.map((group) => `Group ${group}`)]
    .flatMap((subject) => index.get(subject) ?? [])
    .filter((bound) => mayBeSameNamespace(bound.namespace, namespace))
    .flatMap(({ binding }) => {
      const [kind = '', name] = ['kind', 'name'].map((field) => textAt(binding, 'roleRef', field));
      const scope = { clusterWide: binding.kind === 'ClusterRoleBinding', namespace: namespaceOf(binding) };
      const roles = bundle.named(kind, name, kind === 'Role' ? scope.namespace : undefined);
      if (roles.length === 0) return [{ ...scope, rules: BUILT_IN_RULES.get(name) }];
      return roles.map((role) => ({ ...scope, role, rules: valueAt(role, 'aggregationRule') ? undefined : listAt(role, 'rules') }));
    });
}

function indexBindings(bundle: Bundle): Map<string, { binding: KubeObject; namespace?: string }[]> {
  const index = new Map<string, { binding: KubeObject; namespace?: string }[]>();
  for (const binding of [...bundle.ofKind('ClusterRoleBinding'), ...bundle.ofKind('RoleBinding')]) {
    for (const subject of listAt(binding, 'subjects')) {
      append(index, `${textAt(subject, 'kind')} ${textAt(subject, 'name')}`, { binding, namespace: textAt(subject, 'namespace') });
    }
  }
  bindingIndexes.set(bundle, index);
  return index;
}

function mayBeSameNamespace(left: string | undefined, right: string | undefined): boolean {
  return sameNamespace(left, right) || hasPlaceholder(`${left} ${right}`);
}

export function reaches(grant: Grant, { scope }: Permission): boolean {
  return grant.clusterWide || (scope !== undefined && mayBeSameNamespace(grant.namespace, scope.namespace));
}

export function allows(grant: Grant, { group, resource, name }: Permission, verb: string): boolean {
  return (grant.rules ?? []).some((rule) => {
    const has = (field: string, ...wanted: string[]) => listAt(rule, field).some((item) => item === '*' || wanted.includes(String(item)));
    const names = listAt(rule, 'resourceNames');
    const named = names.length === 0 || (name !== undefined && (names.includes(name) || hasPlaceholder(`${name} ${names.join()}`)));
    // A permission for "*" stands for kinds that only the user knows, so any resource of the group will do.
    return named && has('verbs', verb) && has('apiGroups', group) && (resource === '*' || has('resources', resource, resource.replace(/^[^/]*\//, '*/')));
  });
}
