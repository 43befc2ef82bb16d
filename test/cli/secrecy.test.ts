import { at, command, documents } from './command';
import { autoscaler, clusterApi, pod, resourceSet, SCHEDULER, WAIVERS } from './manifests';

const VALUE = 'hunter2hunter2';
const ENCODED = Buffer.from(VALUE).toString('base64');
const SECRET = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'login' }, data: { a: ENCODED }, stringData: { b: VALUE } };
const FAULTY = pod({ image: SCHEDULER, command: ['kube-scheduler', '--port=0'] });
const TELLING = [
  pod({ image: `example.com/${VALUE}/kube-scheduler:v1.33.4`, command: ['kube-scheduler', `--${VALUE}`, `--v=${VALUE}`] }, {}, { name: VALUE, annotations: { [WAIVERS]: `[{ rule: ${VALUE} }]` } }),
  autoscaler(`v1.33.0-${VALUE}`, `--nodes=${VALUE}`),
];
const inSecret = (payload: string) => documents(...clusterApi('a', 'v1.33.4', {}), ...resourceSet('Secret', payload));
const [SET, HOLDER] = resourceSet('Secret', '');

const RUNS = [
  ...['text', 'json', 'sarif'].map((format) => ['check', '-', ...at('1.33'), '--format', format]),
  ...['text', 'json', 'markdown'].map((format) => ['upgrade', '-', '--from', '1.33', '--to', '1.35', '--format', format]),
];

test.each([
  ['beside a finding on one line of JSON', JSON.stringify({ kind: 'List', items: [SECRET, FAULTY, SECRET] })],
  ['beside a finding about a whole object', JSON.stringify([SECRET, { ...SET, spec: {} }, SECRET])],
  ['in a manifest that a Secret delivers', inSecret(documents(...TELLING))],
  ['in stringData that a set delivers', documents(SET, { ...HOLDER, data: undefined, stringData: { all: documents(...TELLING) } })],
  ['in a Secret of the wrong type', JSON.stringify([SET, { ...SECRET, metadata: { name: 'addons' } }])],
  ['in a payload that is not YAML', inSecret(`a: *${VALUE}`)],
  ['in a Secret beside a finding in a ConfigMap', documents(...resourceSet('ConfigMap', JSON.stringify([SECRET, FAULTY, SECRET])))],
  ['on one line of a literal block', `${documents(resourceSet('ConfigMap', '')[0])}\n---\nkind: ConfigMap\nmetadata: { name: addons }\ndata:\n  all: |\n    ${JSON.stringify([SECRET, FAULTY, SECRET])}\n`],
  ['in a Secret in a ConfigMap that is not YAML', documents(...resourceSet('ConfigMap', `kind: Secret\nstringData: { b: ${VALUE}`))],
  ['in a Secret in a large ConfigMap', JSON.stringify(resourceSet('ConfigMap', `${JSON.stringify({ stringData: SECRET.stringData, kind: 'Secret' })}\n#${'x'.repeat(300_000)}`))],
  ['in the annotation that kubectl apply leaves', JSON.stringify([{ ...SET, spec: {} }, { ...SECRET, metadata: { annotations: { last: JSON.stringify(SECRET), [WAIVERS]: '[' } } }])],
  ...[`*${VALUE}`, `!${VALUE}!x y`, `"${VALUE}`, `${VALUE}: a: b`, `!<${VALUE} x`, `!!int ${VALUE}: [`, `"\\${VALUE}"`, `!%${VALUE} x`]
    .map((value) => [`that does not parse, as ${value.replace('%', '%%')}`, `kind: Secret\nstringData:\n  b: ${value}\n`]),
])('no format shows a value %s', async (_, input) => {
  const outputs = await Promise.all(RUNS.map((args) => command(args, input)));
  expect(outputs[0].stdout).toMatch(/^(error|warning)/m);
  expect(JSON.stringify(outputs)).not.toMatch(new RegExp(`hunter2|${ENCODED.slice(0, 8)}`));
});

test('a finding inside a Secret still gives its rule and the line of the Secret', async () => {
  const { stdout } = await command(['check', '-', ...at('1.34')], documents(...resourceSet('Secret', documents(FAULTY))));
  expect(stdout).toMatch(/^error\[flag-removed\]: the details are withheld.*\n *--> <stdin>:\d+:\d+ \(Secret addons\)\n *= fix/m);
});
