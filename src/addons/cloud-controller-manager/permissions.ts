import { CommandLine } from '../../core/flags/command-line';
import { leasePermissions, Permission } from '../../core/kube/rbac';
import { CLOUDS } from './cloud-provider';

export const AUTHENTICATION_READER = 'extension-apiserver-authentication-reader';

const core = (resource: string, verbs: string[], vital: string[], spare?: string[]): Permission => ({ group: '', resource, verbs, vital, spare });

export const NODE_MANAGER_PERMISSIONS = [
  core('nodes', ['get', 'list', 'watch', 'update', 'patch'], ['get', 'list', 'update']),
  core('nodes/status', ['patch'], []),
];

/** What the pod's own account uses. `release` is unset for a third party's build, of which less is certain. */
export function controllerPermissions(line: CommandLine, cloud: string | undefined, release: string | undefined): Permission[] {
  const own = Object.entries(CLOUDS).find(([name]) => name === cloud)?.[1];
  const shared = [
    core('nodes', ['get', 'list', 'watch', 'update', 'patch', 'delete'], ['list', 'update']),
    core('nodes/status', ['patch'], []),
    core('services', ['get', 'list', 'watch'], [], ['get']),
    core('services/status', ['patch', 'update'], [], ['update']),
    core('events', ['create', 'patch', 'update'], [], ['update']),
    // These let a scraper's token be checked on /metrics.
    { group: 'authentication.k8s.io', resource: 'tokenreviews', verbs: ['create'], vital: [], spare: ['create'] },
    { group: 'authorization.k8s.io', resource: 'subjectaccessreviews', verbs: ['create'], vital: [], spare: ['create'] },
    ...(release === undefined ? [] : own?.permissions?.(line, release) ?? []),
  ];
  const perController = line.bool('use-service-account-credentials') === true;
  return [
    // With accounts of their own for the controllers, only the informers are left to this one.
    ...(perController ? shared.map(informersOnly) : shared),
    ...(perController ? tokenPermissions() : []),
    ...(line.bool('leader-elect') === false ? [] : leasePermissions(
      { purpose: 'leader-election', namespace: line.written('leader-elect-resource-namespace') ?? 'kube-system' },
      line.written('leader-elect-resource-name') ?? 'cloud-controller-manager',
    )),
    ...(looksUpAuthentication(line) ? [{
      ...core('configmaps', ['get'], ['get']),
      name: 'extension-apiserver-authentication',
      scope: { purpose: 'authentication-reader', namespace: 'kube-system' },
      builtInRole: AUTHENTICATION_READER,
    }] : []),
  ];
}

function informersOnly(permission: Permission): Permission {
  const watches = (verb: string) => verb === 'list' || verb === 'watch';
  const spare = permission.verbs.filter((verb) => !watches(verb) || permission.scope !== undefined || permission.spare?.includes(verb));
  return { ...permission, vital: permission.vital.filter(watches), spare };
}

function tokenPermissions(): Permission[] {
  const limits = { scope: { purpose: 'controller-accounts', namespace: 'kube-system' }, someNames: true };
  return [{ ...core('serviceaccounts', ['get', 'create'], ['get']), ...limits }, { ...core('serviceaccounts/token', ['create'], ['create']), ...limits }];
}

function looksUpAuthentication(line: CommandLine): boolean {
  return !line.bool('authentication-skip-lookup') && !line.bool('authentication-tolerate-lookup-failure')
    && line.int('secure-port') !== 0 && !line.has('authentication-kubeconfig');
}
