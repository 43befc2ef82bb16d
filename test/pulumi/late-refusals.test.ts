import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

// A refused input rejects promises deep in Pulumi's runtime, so these programs get a process of their own.
const { stdout, stderr } = spawnSync(process.execPath, ['--import', 'tsx', join(__dirname, 'late-refusals.program.ts')], { encoding: 'utf8' });
const runs = JSON.parse(stdout || JSON.stringify({ stderr }));

test('a bad Output stops the update before anything is created', () => {
  expect(runs.badOutput).toEqual({ error: expect.stringContaining('not its ARN'), created: [] });
});

test('an unknown Output does not hide a bad one', () => {
  expect(runs.besideUnknown.error).toContain('an AWS region');
});

test('a refusal does not show a secret', () => {
  expect(runs.badSecret.error).toContain('withheld');
  expect(runs.badSecret.error).not.toContain('hunter2');
});

test('an Output that would change the roles is refused', () => {
  expect(runs.changesShape.error).toContain('flags.leader-elect changes which objects');
});

test('a setting that reaches no resource is still checked first', () => {
  expect(runs.noWorkloadIdentity.error).toContain('mesh-prerequisite');
  expect(runs.noWorkloadIdentity.created).not.toContain('fleet-prod-membership');
});
