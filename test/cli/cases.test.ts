import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { at, checkJson } from './command';

const CASES = join(__dirname, '..', 'cases');

describe.each(readdirSync(CASES))('%s', (name) => {
  const { kubernetes, kind, mentions } = JSON.parse(readFileSync(join(CASES, name, 'case.json'), 'utf8'));
  const judge = (file: string) => checkJson([join(CASES, name, file), ...at(kubernetes), ...(kind.startsWith('missing-') ? ['--complete'] : [])]);

  test(`the fault is an error that mentions ${mentions}`, async () => {
    const { status, findings } = await judge('bad.yaml');
    expect(status).toBe(1);
    expect(findings.filter(({ severity }) => severity === 'error').map(({ message, fix }) => `${message} ${fix}`)).toContainEqual(expect.stringContaining(mentions));
  });

  test('the mended file passes', async () => {
    expect(await judge('good.yaml')).toMatchObject({ status: 0, errors: [] });
  });
});
