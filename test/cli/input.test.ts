import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { at, check, checkJson, folderOf } from './command';
import { pod, SCHEDULER, SCHEDULER_POD } from './manifests';
import { LARGEST_FILE_BYTES } from '../../src/check/input/files';

const POD = pod({ image: SCHEDULER, command: ['kube-scheduler', '--port=0'] });
const REMOVED = ['flag-removed port'];

test.each([
  ['UTF-16, as PowerShell writes it', Buffer.from(`\ufeff${SCHEDULER_POD}`, 'utf16le')],
  ['a directive and an end marker', `%YAML 1.1\n---\n${SCHEDULER_POD}...\n`],
  ['merge keys', `base: &base { image: "${SCHEDULER}", command: [kube-scheduler, --port=0] }\nkind: Pod\nspec:\n  containers:\n    - <<: *base\n      name: main\n`],
  ['JSON with tabs', JSON.stringify(POD, undefined, '\t')],
  ['JSON objects one after another, as jq writes them', `${JSON.stringify({ kind: 'Service' }, undefined, 2)}\n${JSON.stringify(POD, undefined, 2)}\n`],
  ['JSON objects one to a line', `{"kind":"Service"}\r\n${JSON.stringify(POD)}\r\n`],
  ['a repeated key', `kind: Service\n${SCHEDULER_POD}`],
  ['files with byte-order marks, joined', `\ufeffkind: Service\n---\n\ufeff${SCHEDULER_POD}`],
])('%s is read', async (_, input) => {
  expect(await check(input, ...at('1.34'))).toMatchObject({ errors: REMOVED, unreadable: [] });
});

test('YAML 1.1 booleans are read as kubectl reads them', async () => {
  const text = (value: string) => `apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\nkubernetesVersion: v1.30.3\nscheduler: { extraArgs: { profiling: ${value} } }`;
  expect((await check(text('off'))).errors).toEqual(['installer-config profiling']);
  expect((await check(text('"off"'))).errors).toEqual(['flag-value profiling']);
});

test('a folder is read to any depth, once, and only its manifests', async () => {
  const folder = folderOf({ 'a/b/pod.YML': SCHEDULER_POD, 'README.md': 'a: [', 'node_modules/x.yaml': 'a: [' });
  symlinkSync(folder, join(folder, 'loop'));
  expect(await checkJson([folder, ...at('1.34')])).toMatchObject({ status: 1, errors: REMOVED, counts: { files: 1 } });
});

test('a file may be named beside the folder that holds it', async () => {
  const folder = folderOf({ 'pod.yaml': SCHEDULER_POD });
  expect(await checkJson([join(folder, 'pod.yaml'), folder, ...at('1.34')])).toMatchObject({ status: 1, errors: REMOVED, unreadable: [] });
});

test('a folder with no manifest is not a pass', async () => {
  expect((await checkJson([folderOf({ 'README.md': '' })])).status).toBe(2);
});

test('a faulty document does not hide the next', async () => {
  expect(await check(`a: b\n c: d\n---\n${SCHEDULER_POD}`, ...at('1.34'))).toMatchObject({ status: 2, errors: REMOVED, unreadable: [{ line: 2 }] });
});

const doubling = Array.from({ length: 40 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`).join('\n');
const nested = (depth: number) => `a: ${'['.repeat(depth)}${']'.repeat(depth)}`;

test.each([
  ['a Helm template', '{{- if .Values.on }}\nkind: Pod\n{{- end }}\n', 'render it first'],
  ['another Go template', '{{$size := 3}}\nkind: Pod\n', 'render it first'],
  ['a binary file', Buffer.from([1, 0, 2]), 'not text'],
  ['a file past the size limit', Buffer.alloc(LARGEST_FILE_BYTES + 1, ' '), 'limit of 32 MiB'],
  ['deep nesting', nested(100_000), '256 levels'],
  ['aliases that multiply', `a0: &a0 [x]\n${doubling}`, 'aliases add more than 1000000'],
  ['many aliases of a long text', `a: &a ${'x'.repeat(1_000_000)}\nb: [${'*a, '.repeat(1000)}]`, 'aliases add'],
  ['an alias of itself', 'a: &a [*a]', 'aliases'],
])('%s is refused with the reason', async (_, input, reason) => {
  expect(await check(input)).toMatchObject({ status: 2, unreadable: [{ message: expect.stringContaining(reason) }] });
});

test('nesting and aliases within the limits are read', async () => {
  expect((await check(`${nested(200)}\nb: &b [1, 2]\nc: [${'*b, '.repeat(10_000)}]`)).status).toBe(0);
});
