import { delimiter, join } from 'node:path';

export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: run this suite through .ci/package`);
  return value;
}

export const ROOT = join(__dirname, '..', '..', '..');
export const SCRATCH = setting('PACKAGE_SCRATCH');
export const NODES = setting('PACKAGE_NODES').split(delimiter).filter(Boolean);

/** A compiled copy of the checkout. */
export const SOURCE = join(SCRATCH, 'source');
/** Has installed this package and nothing else. */
export const CDK8S_PROJECT = join(SCRATCH, 'cdk8s');
/** Has also installed Pulumi and its Kubernetes package, but not its Google one. */
export const PULUMI_PROJECT = join(SCRATCH, 'pulumi');

export const tool = (name: string) => join(ROOT, 'node_modules', '.bin', name);
