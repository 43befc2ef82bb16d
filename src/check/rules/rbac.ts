import { locate, read } from '../../core/kube/object';
import { Permission } from '../../core/kube/rbac';
import { Report } from '../../core/report';
import { minorOf, OLDEST_MINOR } from '../../core/version';
import { listOf } from '../../core/wording';
import { ContainerComponent } from '../sources/workloads';
import { allows, Grant, grantsOf, reaches } from './grants';

export interface Shortfall {
  readonly permission: Permission;
  readonly verbs: readonly string[];
}

export function accountOf({ workload: { pod } }: ContainerComponent): string {
  return String(read(pod, 'serviceAccountName') ?? read(pod, 'serviceAccount') ?? 'default');
}

/** What the grants certainly lack. */
export function shortfalls(permissions: readonly Permission[], grants: readonly Grant[]): Shortfall[] {
  return permissions.flatMap((permission) => {
    const reaching = grants.filter((grant) => reaches(grant, permission));
    if (reaching.some(({ rules }) => !rules)) return [];
    const verbs = permission.verbs.filter((verb) => !permission.spare?.includes(verb) && !reaching.some((grant) => allows(grant, permission, verb)));
    return verbs.length > 0 ? [{ permission, verbs }] : [];
  });
}

export function checkRbac(component: ContainerComponent, permissions: readonly Permission[], report: Report): void {
  if (permissions.length === 0) return;
  const { title, workload, bundle, binary, kind, release } = component;
  // What an autoscaler asks for changes with its release.
  const guessed = kind === 'cluster-autoscaler' && (release === undefined || minorOf(release) < OLDEST_MINOR);
  const account = accountOf(component);
  const grants = grantsOf(bundle, account, workload.namespace);
  const needsClusterRole = permissions.some(({ scope }) => !scope);
  const main = grants.find(({ role, clusterWide }) => role && (clusterWide || !needsClusterRole));
  if (!main?.role || grants.some(({ rules, clusterWide }) => !rules && clusterWide)) {
    if (shortfalls(permissions, grants.filter(({ rules }) => rules)).length === 0) return;
    const message = `the permissions of ${title} could not be checked, since the roles of its service account ${account} are not all here`;
    report.warning('not-checked', { message, fix: 'include its roles and their bindings', subject: 'rbac' });
    return;
  }
  for (const { permission, verbs } of shortfalls(permissions, grants)) {
    // A third party's build may skip the lookup, or keep its lease under another name.
    if (binary === undefined && permission.scope) continue;
    const fatal = !guessed && verbs.some((verb) => permission.vital.includes(verb));
    const role = grants.find((grant) => grant.role && !grant.clusterWide && reaches(grant, permission))?.role ?? main.role;
    report.errorIf(fatal, 'rbac-missing', {
      message: `service account ${account} may not ${listOf(verbs, 'or')} ${describePermission(permission)}, ${fatal ? `without which ${title} exits or does nothing` : `which ${title} ${guessed ? 'probably uses' : 'uses'}`}`,
      fix: grantingFix(permission, verbs),
      subject: permission.resource,
      at: locate(role, 'rules'),
    });
  }
}

export function describePermission({ group, resource, name, scope }: Permission): string {
  const what = resource === '*' ? `the machine templates of ${group}` : `${resource}${group ? `.${group}` : ''}`;
  return `${what}${name === undefined ? '' : ` named ${name}`}${scope ? ` in ${scope.namespace}` : ''}`;
}

export function grantingFix({ group, resource, builtInRole }: Permission, verbs: readonly string[]): string {
  if (builtInRole !== undefined) return `bind it to the Role ${builtInRole} in kube-system`;
  return `add the rule { apiGroups: ["${group}"], resources: ["${resource}"], verbs: [${verbs.join(', ')}] }`;
}
