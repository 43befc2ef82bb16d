import { Construct, IConstruct } from 'constructs';
import { checkMembers, Member } from '../check/check-members';
import { Finding } from '../core/finding';
import { append } from '../core/kube/bundle';
import { describeFinding, isError, RuleFinding } from '../core/report';
import { TargetCluster } from '../core/target-cluster';
import { oncePerSynthesis } from './synthesis';

export interface Registration {
  readonly construct: Construct;
  /** Unset for a fleet, and when the props were too faulty to tell. */
  readonly cluster?: TargetCluster;
  member(): Member;
}

const ofApp = new WeakMap<IConstruct, AppChecks>();

/** Judges all of an app's clusters, once for each synthesis. */
export class AppChecks {
  public static of(scope: IConstruct): AppChecks {
    const app = scope.node.root;
    const checks = ofApp.get(app) ?? new AppChecks(app);
    ofApp.set(app, checks);
    return checks;
  }

  public readonly findings: () => Finding[];
  private readonly registrations: Registration[] = [];
  private readonly errors = new Map<string, string[]>();
  private readonly validated = new WeakSet<object>();
  private readonly printed = new Set<string>();

  private constructor(private readonly app: IConstruct) {
    this.findings = oncePerSynthesis(app, () => this.judge());
    const refresh = oncePerSynthesis(app, () => this.refresh());
    // The app is validated first. Each construct then hands over its own errors, which cdk8s prints under its path.
    app.node.addValidation({ validate: refresh });
  }

  public register(registration: Registration): void {
    this.registrations.push(registration);
  }

  private refresh(): string[] {
    const findings = this.findings();
    const describe = (finding: Finding) => `[${finding.path}] ${describeFinding(finding)}`;
    // cdk8s has no channel for warnings.
    for (const warning of findings.filter((finding) => !isError(finding)).map(describe)) {
      if (!this.printed.has(warning)) console.warn(`warning: ${warning}`);
      this.printed.add(warning);
    }
    for (const path of this.errors.keys()) this.errors.set(path, []);
    const faulty = findings.filter(isError);
    const paths = new Set(faulty.map(({ path }) => path));
    // Every validator runs once for each chart, so only a construct that has had errors gets one.
    for (const { construct: { node } } of paths.size > 0 ? this.registrations : []) {
      if (paths.has(node.path) && !this.validated.has(node)) node.addValidation({ validate: () => this.errors.get(node.path) ?? [] });
      if (paths.has(node.path)) this.validated.add(node);
    }
    for (const error of faulty) append(this.errors, error.path, describeFinding(error));
    return [];
  }

  private judge(): Finding[] {
    const byCluster = new Map<TargetCluster | undefined, (Member & { path: string })[]>();
    for (const { construct, cluster, member } of this.registrations) {
      if (this.isInApp(construct)) append(byCluster, cluster, { ...member(), path: construct.node.path });
    }
    return [...byCluster].flatMap(([cluster, members]) => {
      const judged = checkMembers(cluster, members);
      return members.flatMap((member) => (judged.get(member) ?? []).map((finding) => published(finding, member.path)));
    });
  }

  private isInApp(construct: IConstruct): boolean {
    const { scope, id } = construct.node;
    return scope ? scope.node.tryFindChild(id) === construct && this.isInApp(scope) : construct === this.app;
  }
}

function published({ rule, severity, message, fix, subject }: RuleFinding, path: string): Finding {
  return { rule, severity, message, fix, subject, path };
}
