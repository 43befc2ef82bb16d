import { binaryFacts } from '../../../../src/catalog/binaries';
import { checkObjects } from '../../../../src/check/check-objects';
import { Plan } from '../../../../src/core/plan';
import { parseKubernetesVersion } from '../../../../src/core/version';
import { eventually } from '../eventually';
import { Manifest } from '../kubectl';
import { RunningPod } from '../pod';
import { Breakage, Outcome } from './table';

/** One component's output, with a piece of work that waits for it. */
export interface Trial {
  readonly plan: Plan;
  /** The user's own objects that the rules read too. */
  readonly beside?: readonly Manifest[];
  start(manifests: readonly Manifest[]): Promise<RunningPod>;
  workIsDone(): Promise<boolean>;
}

type Patience = () => Promise<unknown>;

export const titleOf = ({ rule, what, outcome }: Breakage<unknown>) => `${rule} is ${outcome.does === 'works' ? 'only a warning' : 'an error'}, and it ${outcome.does}: ${what}`;

/** Shows that the output is sound before it is broken. Gives the time from start to finished work. */
export async function timeSoundRun(trial: Trial): Promise<number> {
  const manifests = manifestsOf(trial);
  expect(rulesBroken(trial, manifests, 'error')).toEqual([]);
  const pod = await trial.start(manifests);
  const started = Date.now();
  await expectWork(pod, trial).finally(() => pod.process.stop());
  return Date.now() - started;
}

/** `patience` lasts for as long as work may still come, once the binary has logged its trouble. */
export async function expectRuleAndBinaryToAgree(trial: Trial, { rule, edit, outcome }: Breakage<unknown>, patience: Patience): Promise<void> {
  const manifests = manifestsOf(trial);
  edit?.(manifests);
  const pod = await trial.start(manifests);
  await expectOutcome(outcome, pod, trial, patience).finally(() => pod.process.stop());

  expect(rulesBroken(trial, manifests, 'error')).toEqual(outcome.does === 'works' ? [] : [rule]);
  if (outcome.does === 'works') expect(rulesBroken(trial, manifests, 'warning')).toContain(rule);
}

function manifestsOf({ plan, beside = [] }: Trial): Manifest[] {
  if (!plan.rendered) throw new Error(plan.findings.map(({ message }) => message).join('\n'));
  return JSON.parse(JSON.stringify([...beside, ...plan.rendered.objects.map(({ object }) => object)]));
}

function rulesBroken({ plan }: Trial, manifests: Manifest[], severity: string): string[] {
  const version = parseKubernetesVersion(plan.rendered!.cluster!.kubernetesVersion);
  const { findings } = checkObjects(manifests, { version, complete: false, factsFor: binaryFacts });
  return [...new Set([...plan.findings, ...findings].filter((finding) => finding.severity === severity).map(({ rule }) => rule))];
}

function expectWork(pod: RunningPod, trial: Trial): Promise<void> {
  return pod.eventually(async () => expect(await trial.workIsDone()).toBe(true));
}

async function expectOutcome(outcome: Outcome, pod: RunningPod, trial: Trial, patience: Patience): Promise<void> {
  const { process } = pod;
  if (outcome.does === 'exits') {
    await eventually(() => expect(process.running).toBe(false), { daemons: [process], timeoutMs: 60_000 });
    // The usage text that follows an error names every flag, and would match nearly anything.
    expect(process.log.replace(/(?<=^Usage)[^]*/m, '')).toMatch(outcome.log);
  } else if (outcome.does === 'does no work') {
    await pod.eventually(() => expect(outcome.log.test(process.log)).toBe(true));
    await patience();
    if (await trial.workIsDone() || !process.running) throw new Error(`It did the work, or exited:\n${process.report()}`);
  } else {
    await expectWork(pod, trial);
    if (outcome.does === 'fails its probe') await expect(pod.probe()).rejects.toThrow();
  }
}
