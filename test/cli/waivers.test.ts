import { join } from 'node:path';
import { at, check, checkJson, command, documents, fileOf, folderOf } from './command';
import { pod, resourceSet, SCHEDULER, SCHEDULER_POD, WAIVERS } from './manifests';

const WAIVER = { rule: 'flag-removed', subject: '--port', reason: 'Our build still has it' };
const faulty = (name: string, waivers?: unknown) =>
  pod({ image: SCHEDULER, command: ['kube-scheduler', '--port=0'] }, {}, { name, annotations: waivers && { [WAIVERS]: typeof waivers === 'string' ? waivers : JSON.stringify(waivers) } });
const waiverFile = (...waivers: object[]) => JSON.stringify({ formatVersion: 1, waivers }, undefined, 1);

describe('an annotation', () => {
  test('excuses its own object alone', async () => {
    const { findings, counts } = await check([faulty('a', [WAIVER]), faulty('b')], ...at('1.34'));
    expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject([{ object: 'Pod b' }]);
    expect(counts.waived).toBe(1);
  });

  test('may be YAML', async () => {
    expect((await check([faulty('a', '- rule: flag-removed\n  reason: Our build')], ...at('1.34'))).errors).toEqual([]);
  });

  test('on a ClusterResourceSet covers its payload', async () => {
    const [set, payload] = resourceSet('ConfigMap', SCHEDULER_POD);
    expect((await check([{ ...set, metadata: { annotations: { [WAIVERS]: JSON.stringify([WAIVER]) } } }, payload], ...at('1.34'))).errors).toEqual([]);
  });

  test('that excuses nothing is reported, with the subject that would', async () => {
    const { findings, errors } = await check([faulty('a', [{ ...WAIVER, subject: 'address' }])], ...at('1.34'));
    expect(errors).toEqual(['flag-removed port']);
    expect(findings).toContainEqual(expect.objectContaining({ rule: 'waiver-unused', severity: 'warning', fix: expect.stringContaining('"port"') }));
  });

  test.each([[[{ rule: 'flag-removed' }]], [[{ ...WAIVER, reason: ' ' }]], [[{ ...WAIVER, rule: 'flag-remved' }]], ['[oops'], ['# nothing'], ['null'], [WAIVER]])('of %j is an error and excuses nothing', async (waivers) => {
    expect((await check([faulty('a', waivers)], ...at('1.34'))).errors.map((error) => error.split(' ')[0])).toEqual(['waiver-invalid', 'flag-removed']);
  });
});

describe('a waiver file', () => {
  const judge = async (...waivers: object[]) => {
    const folder = folderOf({ 'in/one.yaml': documents(faulty('a'), faulty('b')), 'in/two.yaml': documents(faulty('c')), 'waivers.yaml': waiverFile(...waivers) });
    return (await checkJson([join(folder, 'in'), ...at('1.34'), '--waivers', join(folder, 'waivers.yaml')])).findings;
  };

  test.each([
    [{}, []],
    [{ file: 'in/one.yaml' }, ['Pod c']],
    [{ object: 'Pod/b' }, ['Pod a', 'Pod c']],
    [{ file: 'in/two.yaml', object: 'Pod b' }, ['Pod a', 'Pod b', 'Pod c']],
  ])('narrowed by %j leaves %j', async (scope, left) => {
    expect((await judge({ ...WAIVER, ...scope })).filter(({ severity }) => severity === 'error').map(({ object }) => object)).toEqual(left);
  });

  test('has an unused waiver reported at its line', async () => {
    expect((await judge(WAIVER, { rule: 'version-skew', reason: 'Held back' })).at(-1)).toMatchObject({ rule: 'waiver-unused', file: expect.stringMatching(/waivers\.yaml$/), line: 9 });
  });

  test.each([
    ['{ formatVersion: 2, waivers: [] }', 'formatVersion'],
    ['waivers: []', 'formatVersion'],
    [waiverFile({ rule: 'flag-removed' }), 'reason'],
    ['a: [', 'not valid YAML'],
  ])('of %j stops the command', async (text, cause) => {
    expect(await command(['check', '-', '--waivers', fileOf(text)], SCHEDULER_POD)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });
});
