import { binaryTable } from '../../../../src/catalog/binaries';
import { Family, Material } from '../trial';

const SERVERS = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler'] as const;

const gatesOf = ({ facts }: Material) => [...facts.gates?.current ?? []];
const flag = (...items: string[]) => `--feature-gates=${items.join(',')}`;
const either = (material: Material, name: string) => `${name}=${material.random.chance(0.5)}`;
const anyGate = (material: Material) => either(material, material.random.pick(gatesOf(material))[0]);

export const GATE_FAMILIES: readonly Family[] = [
  {
    name: 'gates of the release',
    weight: 10,
    make(material) {
      const { random } = material;
      const all = random.chance(0.15) ? [either(material, random.pick(['AllAlpha', 'AllBeta']))] : [];
      return { args: [flag(...all, ...random.some(1, 4, () => anyGate(material)))] };
    },
  },
  {
    name: 'gates of other releases, and misspelt',
    weight: 6,
    make(material) {
      const { kind, random } = material;
      const name = random.pick(Object.keys(binaryTable(kind).gates ?? {}));
      return { args: [flag(either(material, random.chance(0.7) ? name : random.misspell(name)))] };
    },
  },
  {
    name: 'gate syntax and repeats',
    weight: 6,
    make(material) {
      const { random } = material;
      const [[name, { default: value }], [other, { default: otherValue }]] = random.some(2, 2, () => random.pick(gatesOf(material)));
      const [sound, second] = [`${name}=${value}`, `${other}=${otherValue}`];
      return {
        args: random.pick([
          [flag(` ${name} = ${value} `, ` ${second}`)], [flag(sound, '', second, '')], [flag()], [flag(sound, ' ')], [flag(name)], [flag(`${name}=`)], [flag(`${name}=yes`)],
          [flag(`${name}=${value ? 1 : 0}`)], [flag(`${name}:${value}`)], [flag(`${sound};${second}`)], [flag(`"${sound}"`)], [flag('=true')], ['--feature-gates', sound],
          [flag(`${name}=${!value}`, sound)], [flag(`${name}=${!value}`), flag(sound)], [flag(sound), flag(`${name}=${!value}`)],
          [flag(`kube:${sound}`)], [flag(`kube:${sound}`, `kube:${second}`)], [flag(`kube:${sound}`, second)], [flag(`kube:${sound}`), flag(second)], [flag(`wardle:${sound}`)],
        ]),
      };
    },
  },
  {
    name: 'gate dependencies',
    weight: 6,
    make(material) {
      const { random } = material;
      const dependents = gatesOf(material).filter(([, { needs }]) => needs?.length);
      if (dependents.length === 0) return undefined;
      const [name, { needs = [] }] = random.pick(dependents);
      return { args: [flag(...[name, ...needs].filter(() => random.chance(0.7)).map((gate) => either(material, gate)))] };
    },
  },
  {
    name: 'emulation',
    weight: 6,
    kinds: SERVERS,
    make(material) {
      const { facts, minor, random } = material;
      if (!facts.flags.current.has('emulated-version')) return undefined;
      const version = `1.${minor - random.pick([-1, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4])}`;
      const odd = [`v${version}`, `${version}.0`, `${version}.1`, `wardle=${version}`, `${version},${version}`, version.slice(2), 'latest', ''];
      const changing = gatesOf(material).filter(([, { emulated }]) => emulated);
      const gates = random.some(0, 2, () => (changing.length > 0 && random.chance(0.7) ? either(material, random.pick(changing)[0]) : anyGate(material)));
      return { args: [`--emulated-version=${random.pick(random.chance(0.75) ? [version, `kube=${version}`] : odd)}`, flag(...gates)] };
    },
  },
];
