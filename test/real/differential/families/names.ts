import { binaryTable } from '../../../../src/catalog/binaries';
import { CONTROL_PLANE_KINDS } from '../../../../src/core/component';
import { Family } from '../trial';
import { harmlessFlag, harmlessFlags } from './values';

export const NAME_FAMILIES: readonly Family[] = [
  {
    name: 'flags of other releases',
    weight: 7,
    make(material) {
      const { kind, facts, random } = material;
      const table = binaryTable(random.chance(0.85) ? kind : random.pick(CONTROL_PLANE_KINDS)).flags;
      const absent = Object.keys(table).filter((name) => !facts.flags.current.has(name) && !facts.flags.current.has(name.replace(/_/g, '-')));
      if (absent.length === 0) return undefined;
      const name = random.pick(absent);
      return { args: [...harmlessFlags(material, 0, 2), `--${name}=${table[name][0].default ?? ''}`] };
    },
  },
  {
    name: 'misspelt flags',
    weight: 4,
    make(material) {
      const { name, value } = harmlessFlag(material);
      const slip = material.random.misspell(name);
      return material.facts.flags.current.has(slip) ? undefined : { args: [`--${slip}=${value}`] };
    },
  },
  {
    name: 'syntax',
    weight: 8,
    make(material) {
      const toggle = harmlessFlag(material, /^bool$/);
      const { name, value } = harmlessFlag(material, /^(int\d*|duration)$/);
      const last = material.random.pick([
        [`--${toggle.name}`, toggle.value], [`--no-${toggle.name}`], [`-${toggle.name}=${toggle.value}`],
        [`--${name}`, value], [`--${name} ${value}`], [` --${name}=${value}`], [`--${name}="${value}"`], [`--${name}`], [`--${name}`, '--v=2'], [`--${name}=`, value],
        [`--${name.replace(/-/g, '_')}=${value}`], [`--${name.replace(/_/g, '-')}=${value}`], [`-${name}=${value}`], [`---${name}=${value}`], [`${name}=${value}`],
        [`--${name}=${value}`, `--${name}=${value}`], [`--${name}=x`, `--${name}=${value}`],
        ['-v=2'], ['-v2'], ['-v', '2'], ['--v', '2'], ['-v'], ['-vv'], [''], ['-'], ['--'], ['--', `--${name}=${value}`], ['--=1'], ['-h'], ['--version'],
      ]);
      return { args: [...harmlessFlags(material, 0, 2), ...last] };
    },
  },
  {
    name: 'controllers',
    weight: 4,
    kinds: ['kube-controller-manager'],
    make({ kind, facts, random }) {
      const spellings = (controllers: Iterable<[string, { aliases?: readonly string[] }]>) => [...controllers].flatMap(([name, { aliases = [] }]) => [name, ...aliases]);
      const current = spellings(facts.controllers.current);
      const ever = spellings(Object.entries(binaryTable(kind).controllers ?? {}).map(([name, spans]) => [name, spans[spans.length - 1]]));
      const name = () => (random.chance(0.7) ? random.pick(current) : random.chance(0.7) ? random.pick(ever) : random.misspell(random.pick(current)));
      const list = () => [...(random.chance(0.6) ? ['*'] : []), ...random.some(1, 3, () => random.pick(['', '', '-']) + name())];
      const written = () => list().join(random.chance(0.93) ? ',' : ', ') + (random.chance(0.93) ? '' : random.pick([',', ',-*', ',--job']));
      return { args: random.some(1, 2, () => `--controllers=${written()}`) };
    },
  },
];
