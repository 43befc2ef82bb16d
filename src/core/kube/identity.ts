import { PlannedObject } from '../plan';
import { PodOptions } from '../props/pod-options';
import { Report } from '../report';
import { append } from './bundle';
import { KubeObject, nonEmpty } from './object';
import { bindingObject, Permission, policyRules, roleObject } from './rbac';

/** The names and labels that a component's objects share. */
export class Identity {
  public readonly name: string;
  public readonly namespace: string;
  public readonly account: string;
  public readonly selector: Readonly<Record<string, string>>;

  public constructor(defaultName: string, public readonly options: PodOptions = {}) {
    this.name = options.name ?? defaultName;
    this.namespace = options.namespace ?? 'kube-system';
    this.account = options.serviceAccount?.name ?? this.name;
    this.selector = options.selectorLabels ?? { 'app.kubernetes.io/name': this.name };
  }

  public metadata(overrides: { name?: string; namespace?: string; labels?: object; annotations?: object } = {}): KubeObject {
    return {
      name: this.name,
      namespace: this.namespace,
      ...overrides,
      labels: { ...this.selector, ...this.options.labels, ...overrides.labels },
      annotations: nonEmpty({ ...this.options.annotations, ...overrides.annotations }),
    };
  }

  /** The service account, and the roles that grant it `permissions`. */
  public accessObjects(permissions: readonly Permission[], report: Report): PlannedObject[] {
    const { serviceAccount = {}, createRbac = true, extraRbacRules = [] } = this.options;
    if (serviceAccount.create === false && serviceAccount.annotations) {
      report.error('prop-conflict', { message: 'pod.serviceAccount has annotations, but create is false', fix: 'annotate the existing account where it is defined' });
    }
    if (!createRbac && extraRbacRules.length > 0) {
      report.error('prop-conflict', { message: 'pod.extraRbacRules is set, but createRbac is false', fix: 'add the rules where the roles are defined' });
    }
    const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: this.metadata({ name: this.account, annotations: serviceAccount.annotations }) };
    return [
      ...(serviceAccount.create === false ? [] : [{ id: 'service-account', object: account }]),
      ...(createRbac ? this.roleObjects(permissions) : []),
    ];
  }

  private roleObjects(permissions: readonly Permission[]): PlannedObject[] {
    const subject = { name: this.account, namespace: this.namespace };
    const byPurpose = new Map<string, Permission[]>([['', []]]);
    for (const permission of permissions) append(byPurpose, permission.scope?.purpose ?? '', permission);

    return [...byPurpose].flatMap(([purpose, granted]) => {
      const rules = [...policyRules(granted), ...(purpose === '' ? this.options.extraRbacRules ?? [] : [])];
      if (rules.length === 0) return [];
      const name = purpose === '' ? this.name : `${this.name}:${purpose}`;
      const id = purpose === '' ? 'cluster-role' : `${purpose}-role`;
      const metadata = this.metadata({ name, namespace: granted[0]?.scope?.namespace });
      const builtIn = granted[0]?.builtInRole;
      const binding = { id: `${id}-binding`, object: bindingObject(metadata, builtIn ?? name, subject) };
      return builtIn ? [binding] : [{ id, object: roleObject(metadata, rules) }, binding];
    });
  }
}
