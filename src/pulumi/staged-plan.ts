import * as pulumi from '@pulumi/pulumi';
import { checkMembers, Member } from '../check/check-members';
import { ABSENCE_RULES } from '../check/rules/across-components';
import { withheld } from '../check/secrecy';
import { isRecord, Path, valueAt } from '../core/kube/object';
import { pendingIndexes, pendingValue } from '../core/placeholder';
import { Plan, Rendered } from '../core/plan';
import { describeFinding, isError, Report, RuleFinding } from '../core/report';
import { listOf } from '../core/wording';
import { PendingInputs } from './pending-inputs';
import { currentProgram } from './program';

const SECRET_FIX = 'correct the value, or pass it as a plain one to see the details';

type NamedMember = Member & { readonly name: string };

/**
 * Renders at once, with stand-ins for the inputs, so that an unknown value hides nothing else.
 * Each string that holds a stand-in is rendered again when its own inputs are known, which keeps escaping and hashing exact.
 */
export class StagedPlan<Args, Outputs> {
  public readonly rendered: Rendered<Outputs>;
  /** Resolves, to no resources, once every input is known and has passed the rules. */
  public readonly checked: pulumi.Output<pulumi.Resource[]>;
  private readonly pending: PendingInputs<Args>;
  private readonly program = currentProgram();
  private readonly stages = new Map<string, pulumi.Output<() => Rendered<Outputs>>>();
  private readonly cluster: object | undefined;
  private readonly member: NamedMember;
  private readonly firstFindings: ReadonlySet<string>;

  public constructor(
    private readonly owner: pulumi.Resource,
    private readonly name: string,
    args: unknown,
    private readonly makePlan: (args: Args) => Plan<Outputs>,
  ) {
    this.pending = new PendingInputs(args);
    const plan = makePlan(this.pending.fill());
    this.cluster = plan.rendered?.cluster && this.pending.originals.get(plan.rendered.cluster);
    this.member = this.memberOf(plan);
    const findings = this.judge(plan, this.member);
    this.firstFindings = new Set(findings.map(describeFinding));
    this.raise(findings.filter((finding) => !isAbsence(finding)));
    this.rendered = plan.rendered as Rendered<Outputs>;
    if (this.cluster) this.program.members.set(this.cluster, [...this.siblings(), this.member]);

    const indexes = this.pending.inputs.map((_, index) => index);
    // Each input is also judged alone, since in a preview the others may never be known.
    const stages = [...indexes.map((index) => this.stage([index])), this.stage(indexes)];
    // By the time that the engine has answered, the program has made the components that follow this one.
    const absences = findings.some(isAbsence) ? [owner.urn.apply(() => this.raise(this.judge(plan, this.member).filter(isAbsence)))] : [];
    this.checked = pulumi.unsecret(pulumi.all<unknown>([...stages, ...absences]).apply((): pulumi.Resource[] => []));
  }

  /** The part of the rendering at `path`, with an Output for each string that waits for an input. */
  public lift<T>(...path: Path): T {
    const value = valueAt(this.rendered, ...path);
    if (Array.isArray(value)) return value.map((_, index) => this.lift(...path, index)) as T;
    if (isRecord(value)) return Object.fromEntries(Object.keys(value).map((key) => [key, this.lift(...path, key)])) as T;
    const indexes = typeof value === 'string' ? pendingIndexes(value) : [];
    return (indexes.length === 0 ? value : this.stage(indexes).apply((rendered) => valueAt(rendered(), ...path))) as T;
  }

  public output<K extends keyof Outputs & string>(key: K): pulumi.Output<Outputs[K]> {
    return pulumi.output(this.lift('outputs', key)) as pulumi.Output<Outputs[K]>;
  }

  /** An output that is known only once every input is, and has passed the rules. */
  public whole<K extends keyof Outputs & string>(key: K): pulumi.Output<Outputs[K]> {
    return pulumi.all([this.stage(this.pending.inputs.map((_, index) => index)), this.checked]).apply(([rendered]) => rendered().outputs[key]);
  }

  private stage(indexes: readonly number[]): pulumi.Output<() => Rendered<Outputs>> {
    const key = [...indexes].sort().join();
    const inputs = indexes.map((index) => this.pending.inputs[index]);
    const stage = this.stages.get(key) ?? pulumi.all(inputs).apply(async (values) => {
      const secrecy = await Promise.all(inputs.map((input) => pulumi.isSecret(input)));
      const plan = this.makePlan(this.pending.fill(new Map(indexes.map((index, position) => [index, values[position]]))));
      const paths = (wanted: readonly number[]) => listOf(wanted.map((index) => this.pending.paths[index]));
      const findings = [...this.judge(plan, this.memberOf(plan)), ...this.shapeFindings(plan, paths(indexes))]
        .filter((finding) => !isAbsence(finding) && !this.firstFindings.has(describeFinding(finding)));
      const secrets = indexes.filter((_, position) => secrecy[position]);
      this.raise(secrets.length > 0 ? findings.map((finding) => withheld(finding, `${paths(secrets)} is secret`, SECRET_FIX)) : findings);
      // A function, so that Pulumi does not walk and copy the rendering.
      return () => plan.rendered as Rendered<Outputs>;
    });
    this.stages.set(key, stage);
    return stage;
  }

  private siblings(): NamedMember[] {
    return (this.cluster && this.program.members.get(this.cluster)) ?? [];
  }

  private memberOf({ rendered, findings, waivers }: Plan<Outputs>): NamedMember {
    return { name: this.name, objects: rendered?.objects.map(({ object }) => object) ?? [], findings, waivers, role: rendered?.role };
  }

  /** This component's findings, and those that it causes in the cluster's earlier components. */
  private judge(plan: Plan<Outputs>, member: NamedMember): RuleFinding[] {
    const siblings = this.siblings();
    const members = siblings.includes(this.member) ? siblings.map((other) => (other === this.member ? member : other)) : [...siblings, member];
    const others = members.filter((other) => other !== member);
    const before = new Set(others.length === 0 ? [] : [...checkMembers(plan.rendered?.cluster, others).values()].flat().map(describeFinding));
    return [...checkMembers(plan.rendered?.cluster, members)]
      .flatMap(([judged, findings]) => (judged === member ? findings : findings.filter((finding) => finding.rule !== 'waiver-unused' && !before.has(describeFinding(finding)))))
      // The finding that it is for may come with a value that is still pending.
      .filter(({ rule }) => rule !== 'waiver-unused' || this.pending.inputs.length === 0 || pendingIndexes(JSON.stringify(member.objects)).length === 0);
  }

  private shapeFindings({ rendered }: Plan<Outputs>, paths: string): RuleFinding[] {
    const report = new Report();
    const skeleton = ({ objects }: Rendered<Outputs>) => JSON.stringify(objects, (_, value: unknown) => (typeof value === 'string' ? '' : value));
    if (rendered && skeleton(rendered) !== skeleton(this.rendered)) {
      report.error('prop-invalid', { message: `the value of ${paths} changes which objects or fields are written`, fix: 'give it as a plain value' });
    }
    return report.findings;
  }

  private raise(findings: readonly RuleFinding[]): void {
    const describe = (finding: RuleFinding) => this.pending.paths.reduce(
      (text, path, index) => text.split(pendingValue(index)).join(`<${path}>`),
      `[${this.name}] ${describeFinding(finding)}`,
    );
    for (const warning of findings.filter((finding) => !isError(finding)).map(describe)) {
      if (!this.program.reported.has(warning)) void pulumi.log.warn(warning, this.owner);
      this.program.reported.add(warning);
    }
    const errors = findings.filter(isError).map(describe);
    if (errors.length > 0) throw new pulumi.RunError(errors.join('\n'));
  }
}

function isAbsence({ rule }: RuleFinding): boolean {
  return ABSENCE_RULES.includes(rule);
}
