import { AUTHENTICATION_READER } from '../../addons/cloud-controller-manager/permissions';
import { Bundle, sameNamespace } from '../../core/kube/bundle';
import { describeObject, KubeObject, listAt, namespaceOf, textAt, valueAt } from '../../core/kube/object';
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

/** Bindings by subject, then by the subject's namespace, then by their own identity. */
type BindingIndex = Map<string, Map<string | undefined, Map<string, KubeObject>>>;

const bindingIndexes = new WeakMap<Bundle, BindingIndex>();

export function grantsOf(bundle: Bundle, account: string, namespace: string | undefined): Grant[] {
  const groups = ['system:authenticated', 'system:serviceaccounts', `system:serviceaccounts:${namespace}`];
  const subjects = [`ServiceAccount ${account}`, `User system:serviceaccount:${namespace}:${account}`, ...groups.map((group) => `Group ${group}`)];
  // A folder may hold many clusters' copies of a binding; the one in the same file wins.
  const bindings = new Map([bundle.whole, bundle].flatMap((scope) => (scope ? subjects.flatMap((subject) => boundIn(scope, subject, namespace)) : [])));
  return [...bindings.values()].map((binding) => {
    const [kind = '', name] = ['kind', 'name'].map((field) => textAt(binding, 'roleRef', field));
    const scope = { clusterWide: binding.kind === 'ClusterRoleBinding', namespace: namespaceOf(binding) };
    const role = bundle.named(kind, name, kind === 'Role' ? scope.namespace : undefined);
    return { ...scope, role, rules: role ? (valueAt(role, 'aggregationRule') ? undefined : listAt(role, 'rules')) : BUILT_IN_RULES.get(name) };
  });
}

function boundIn(bundle: Bundle, subject: string, namespace: string | undefined): [string, KubeObject][] {
  const byNamespace = (bindingIndexes.get(bundle) ?? indexBindings(bundle)).get(subject);
  const matching = namespace === undefined || hasPlaceholder(namespace) ? [...byNamespace?.values() ?? []] : [byNamespace?.get(namespace), byNamespace?.get(undefined)];
  return matching.flatMap((bindings) => [...bindings ?? []]);
}

function indexBindings(bundle: Bundle): BindingIndex {
  const index: BindingIndex = new Map();
  for (const binding of [...bundle.ofKind('ClusterRoleBinding'), ...bundle.ofKind('RoleBinding')]) {
    for (const subject of listAt(binding, 'subjects')) {
      const [key, written] = [`${textAt(subject, 'kind')} ${textAt(subject, 'name')}`, textAt(subject, 'namespace')];
      const namespace = written === undefined || hasPlaceholder(written) ? undefined : written;
      const byNamespace = index.get(key) ?? new Map<string | undefined, Map<string, KubeObject>>();
      index.set(key, byNamespace.set(namespace, (byNamespace.get(namespace) ?? new Map()).set(`${describeObject(binding)} ${namespaceOf(binding)}`, binding)));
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

export function allows(grant: Grant, { group, resource, name, someNames }: Permission, verb: string): boolean {
  return (grant.rules ?? []).some((rule) => {
    const has = (field: string, ...wanted: string[]) => listAt(rule, field).some((item) => item === '*' || wanted.includes(String(item)));
    const names = listAt(rule, 'resourceNames');
    const named = names.length === 0 || someNames || (name !== undefined && (names.includes(name) || hasPlaceholder(`${name} ${names.join()}`)));
    // A permission for "*" stands for kinds that only the user knows, so any resource of the group will do.
    return named && has('verbs', verb) && has('apiGroups', group) && (resource === '*' || has('resources', resource, resource.replace(/^[^/]*\//, '*/')));
  });
}
