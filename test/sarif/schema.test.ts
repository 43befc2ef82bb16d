import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { Readable } from 'node:stream';
import addFormats from 'ajv-formats';
import Ajv from 'ajv/dist/2020';
import { stringify } from 'yaml';
import { run } from '../../src/cli/run';

// The SARIF SDK's edition of the 2.1.0 schema, which its package ships but does not export.
const SCHEMA = join(__dirname, '..', '..', 'node_modules', '@microsoft', 'sarif-multitool-ts', 'assets', 'sarif-2.1.0.schema.json');
const validate = addFormats(new Ajv({ allErrors: true, strict: false })).compile(JSON.parse(readFileSync(SCHEMA, 'utf8')));
const faultsOf = (log: unknown) => (validate(log) ? [] : validate.errors);

let folder: string;

beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'sarif-'))));
afterEach(() => rmSync(folder, { recursive: true }));

function saved(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const FAULTY = stringify({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'manager' },
  spec: { containers: [{ image: 'registry.k8s.io/kube-controller-manager:v1.34.3', command: ['kube-controller-manager', '--port=0', '--cloud-provider=external'] }] },
});

/** Checks the paths, and expects the output to pass the schema. */
async function sarifOf(paths: string[], input = '') {
  let text = '';
  const output = { write: (part: string) => (text += part) };
  const status = await run(['check', ...paths, '--kubernetes-version=1.34', '--format=sarif'], { stdin: Readable.from([input]), stdout: output, stderr: output });
  const log = JSON.parse(text);
  expect(faultsOf(log)).toEqual([]);
  return { status, log, ...log.runs[0] };
}

test('errors and warnings, each pointing at its rule and its line', async () => {
  const { status, results, tool } = await sarifOf([saved('pod.yaml', FAULTY)]);
  expect(status).toBe(1);
  expect(results).toEqual(expect.arrayContaining([expect.objectContaining({ ruleId: 'ccm-missing', level: 'warning' })]));
  expect(results.find(({ ruleId }) => ruleId === 'flag-removed')).toMatchObject({ level: 'error', locations: [{ physicalLocation: { region: { startLine: 10 } } }] });
  for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
});

test('no findings', async () => {
  expect(await sarifOf([saved('empty.yaml', 'kind: Namespace\n')])).toMatchObject({ status: 0, results: [], invocations: [{ executionSuccessful: true }] });
});

test('an unreadable file and a missing one, beside findings', async () => {
  const { status, results, invocations } = await sarifOf([saved('broken.yaml', 'a: ['), join(folder, 'absent.yaml'), saved('pod.yaml', FAULTY)]);
  expect(status).toBe(2);
  expect(results).not.toEqual([]);
  expect(invocations).toMatchObject([{ executionSuccessful: false, toolExecutionNotifications: [{ level: 'error' }, { level: 'error' }] }]);
});

test('standard input, and names that a URI has to escape', async () => {
  const paths = ['-', saved('a #1 é.yaml', FAULTY), relative('.', saved('b 100%.yaml', FAULTY))];
  const { results } = await sarifOf(paths, FAULTY);
  expect(results.filter(({ ruleId }) => ruleId === 'flag-removed')).toHaveLength(3);
});

test('the schema refuses a wrong level and a wrong URI', async () => {
  const { log, results } = await sarifOf([saved('pod.yaml', FAULTY)]);
  results[0].level = 'fatal';
  results[0].locations[0].physicalLocation.artifactLocation.uri = 'a b';
  expect(faultsOf(log)?.map(({ keyword }) => keyword).sort()).toEqual(['enum', 'format']);
});
