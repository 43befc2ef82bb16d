import * as pulumi from '@pulumi/pulumi';
import { Member } from '../check/check-members';

/** What the components of one run of a program know of each other. */
export interface Program {
  readonly members: Map<object, (Member & { readonly name: string })[]>;
  readonly ownedFeatures: Set<unknown>;
  readonly reported: Set<string>;
}

const programs = new WeakMap<object, Program>();

/** The Automation API and unit tests run many programs in one process, each with a monitor of its own. */
export function currentProgram(): Program {
  const run: object = pulumi.runtime.getMonitor() ?? programs;
  const program = programs.get(run) ?? { members: new Map(), ownedFeatures: new Set(), reported: new Set() };
  programs.set(run, program);
  return program;
}
