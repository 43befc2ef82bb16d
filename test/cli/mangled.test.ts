import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { at, command, documents } from './command';
import { awsController, clusterApi, EXTERNAL_KUBELET, kops, resourceSet, WAIVERS } from './manifests';
import { fromYaml } from '../../src/core/yaml';

const CASES = join(__dirname, '..', 'cases');
const ROUNDS = Number(process.env.MANGLE_ROUNDS ?? 12);
const ODD_VALUES = [
  null, true, 0, -1, 1.5, '', ' ', '-', '--', '=', '__proto__', 'constructor', '${X}', '{{ x }}', '$(X)', 'v1.99.0', 'a:b@c', '\n',
  [], [null], [[]], ['sh', '-c'], {}, { name: null }, { toString: 1 }, [{ toString: 1 }], { [WAIVERS]: '~' },
];
const ODD_TEXT = ['\n', ': ', '- ', '"', '{', ']', '&a ', '*a', '? ', '|', '\t', '\r', '---\n', '#', '!x ', '<<: '];

const SAMPLES = [
  ...readdirSync(CASES).map((name) => [name, readFileSync(join(CASES, name, 'bad.yaml'), 'utf8')]),
  ['a resource set', documents(...clusterApi('a', 'v1.34.3', EXTERNAL_KUBELET), ...resourceSet('ConfigMap', documents(awsController())))],
  ['kops add-ons', documents(kops('1.34.3', { clusterAutoscaler: { image: 'a/b:v1.34.3', expander: 'random' }, kubelet: { featureGates: { A: 'true' } } }))],
  ['kind', documents({ apiVersion: 'kind.x-k8s.io/v1alpha4', kind: 'Cluster', featureGates: { A: true }, nodes: [{ image: 'a:v1.34.3', kubeadmConfigPatches: ['kind: InitConfiguration'] }] })],
];

/** The Park-Miller generator, so that a failure can be repeated. */
function picker(seed: number) {
  let state = seed;
  return <T>(items: ArrayLike<T>): T => items[(state = (state * 48271) % 2147483647) % items.length];
}

function slotsOf(value: unknown): [object, string][] {
  return typeof value === 'object' && value !== null ? Object.entries(value).flatMap(([key, item]) => [[value, key] as [object, string], ...slotsOf(item)]) : [];
}

function withOddValues(text: string, pick: ReturnType<typeof picker>): string {
  const objects = fromYaml(text) as object[];
  const slots = slotsOf(objects);
  for (const [holder, key] of [pick(slots), pick(slots), pick(slots)]) holder[key] = pick(ODD_VALUES);
  return documents(...objects);
}

function withOddText(text: string, pick: ReturnType<typeof picker>): string {
  const place = pick([...Array(text.length).keys()]);
  return text.slice(0, place) + pick(ODD_TEXT) + text.slice(place + pick([0, 1, 20]));
}

test.each(SAMPLES)('however %s is mangled, the command gives a report', async (name, text) => {
  const pick = picker(text.length + name.length);
  for (let round = 0; round < ROUNDS; round++) {
    const input = (round % 3 === 0 ? withOddText : withOddValues)(text, pick);
    const args = round % 4 === 1 ? ['upgrade', '-', '--from', '1.34', '--to', '1.35'] : ['check', '-', '--complete', ...at('1.34')];
    const { stderr } = await command(args, input);
    if (stderr !== '' && !stderr.includes('later than')) throw new Error(`${stderr}\n${input}`);
  }
}, 120_000);
