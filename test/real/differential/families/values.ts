import { FlagFact } from '../../../../src/core/binary-facts';
import { Family, Material } from '../trial';

const WHOLE = /^u?int\d*$/;
const TAINTS = ['a=b:NoSchedule', 'example.com/a:NoExecute,b=:PreferNoSchedule', '', 'a=b', 'a=b:Never', 'a=b:NoSchedule,', 'a=b:NoSchedule,a=c:NoSchedule', 'a b=c:NoSchedule', 'a', 'a=b=c:NoSchedule'];
const MODULES = ['a=2', 'a*=2,b=3', '', 'a=2,', 'a', 'a=x', '=2', 'a=2=3', 'a=-1'];
const PORT_RANGES = ['30000-32767', '30000+100', '30000', '32767-30000', '30000-70000', '30000:32767', 'a-b', '1-2+3'];

/** Texts to try on each type besides spellings of the flag's default. Which of them parse is for the binary to say. */
const SAMPLES: Readonly<Record<string, readonly string[]>> = {
  'bool': ['yes', 'no', 'tRUE', '', 'on', '2', '"true"', ' true'],
  'whole': ['08', '1e3', '5000.0', '', 'ten', '1,000', '_1', '1__0', '0x', '9223372036854775808000', ' 1', '"5"', '5s'],
  'int32': ['2147483648', '-2147483649'],
  'float': ['', '1,5', 'half', '1e', '1e999', '50%', '0x1.8'],
  'duration': ['40', '1d', '5M', '5 m', '', 's', '1h30', '.s', '"5s"', '9999999h', '1e3s'],
  'strings': ['a"b', '"a', '"a"b'],
  'ip': ['127.0.0.1', '0.0.0.0', '127.000.0.1', ' 127.0.0.1', 'localhost', '127.0.1', '127.0.0.1:80', '127.0.0.256', '[::1]'],
  'ipport': ['127.0.0.1:10249', '0.0.0.0', '[::1]:10249', '127.000.0.1:10249', 'localhost:10249', ':10249', '127.0.0.1:70000', '127.0.0.1:http', '127.0.0.1:'],
  'Level': ['0', '2', '+2', '010', 'two', '', '0x2', '2.0', '-1', '2147483648'],
  'severity': ['INFO', 'error', '2', 'loud', ''],
  'quantity': ['0', '0Ki', '512Ki', '1KB', '1 Mi', 'much', ''],
  'portRange': PORT_RANGES,
  'port-range': PORT_RANGES,
  'cidrs': ['10.0.0.0/8', '10.0.0.0/8,192.0.2.0/24', '10.0.0.0', '10.0.0.0/33', '10.0.0.0/8, 192.0.2.0/24', ''],
  'moduleSpec': MODULES,
  'pattern=N,...': MODULES,
  'traceLocation': ['a.go:12', '', 'a.go', 'a:12', 'a.go:x', 'a.go:0'],
  'namedCertKey': ['server.crt,server.key', 'server.crt,server.key:a.invalid,b.invalid', 'server.crt', 'server.crt,server.key:', 'a,b,c', ''],
  '[]api.Taint': TAINTS,
  '[]v1.Taint': TAINTS,
  'reserved-memory': ['0:memory=1Gi', '0:memory=1Gi,hugepages-1Gi=2Gi', '0:memory=1Gi;1:memory=1Gi', '', 'memory=1Gi', '0:cpu=1', 'a:memory=1Gi', '0:memory=1GB'],
  'int32Slice': ['23', '23,29', 'x25519', '23,', ''],
  'stringToString': ['a', ''],
  'colonSeparatedMultimapStringString': ['a:b', 'a:b,c:d,', '', 'a=b', 'a'],
  'version': ['false', 'true', 'raw', 'maybe'],
};

/** Maps check their keys too, so each gets a key that it knows. */
const MAP_ITEMS: Readonly<Record<string, string>> = {
  'runtime-config': 'api/all=true', 'oidc-required-claim': 'a=b', 'node-labels': 'example.com/a=b', 'kube-reserved': 'cpu=100m', 'system-reserved': 'memory=1Gi',
  'eviction-hard': 'memory.available<100Mi', 'eviction-minimum-reclaim': 'memory.available=0Mi', 'eviction-soft-grace-period': 'memory.available=1m',
};

function spellingsOfDefault({ type, default: value = '' }: FlagFact): string[] {
  if (type === 'bool') return value === 'true' ? ['true', 'True', 'TRUE', 't', 'T', '1'] : ['false', 'False', 'FALSE', 'f', 'F', '0'];
  if (WHOLE.test(type) && /^\d+$/.test(value)) {
    const number = BigInt(value);
    return [value, `+${value}`, `0x${number.toString(16)}`, `0${number.toString(8)}`, `0b${number.toString(2)}`, `0o${number.toString(8)}`, value.replace(/(\d)(\d)/, '$1_$2')];
  }
  if (type.startsWith('float') && value !== '') return [value, `+${value}`, `${value}e0`, Number(value).toFixed(6), Number(value).toExponential()];
  if (type === 'duration' && value !== '') return [value, `+${value}`, `0h${value}`, `${value}0µs`, `${value}.0s`, `0.0m${value}`];
  return WHOLE.test(type) || type === 'string' ? [value] : [];
}

function samplesOf(name: string, { type }: FlagFact): readonly string[] {
  if (name === 'feature-gates' || name === 'help') return [];
  const item = MAP_ITEMS[name];
  if (item !== undefined) return [item, `${item},`, '', item.split(/[=<]/)[0], item.replace(/[=<]/, ':')];
  if (WHOLE.test(type)) return [...SAMPLES.whole, ...SAMPLES[type] ?? []];
  return SAMPLES[type.startsWith('float') ? 'float' : type] ?? [];
}

/** A flag at its default, spelt in one of Go's ways. */
export function harmlessFlag({ facts, flags, random }: Material, types = /./): { name: string; value: string } {
  const usable = flags.filter((name) => name !== 'help' && name !== 'secure-port' && types.test(facts.flags.current.get(name)!.type));
  for (;;) {
    const name = random.pick(usable);
    const spellings = spellingsOfDefault(facts.flags.current.get(name)!);
    if (spellings.length > 0) return { name, value: random.pick(spellings) };
  }
}

export function harmlessFlags(material: Material, least: number, most: number): string[] {
  return material.random.some(least, most, () => harmlessFlag(material)).map(({ name, value }) => `--${name}=${value}`);
}

export const VALUE_FAMILIES: readonly Family[] = [
  { name: 'spellings of defaults', weight: 10, make: (material) => ({ args: harmlessFlags(material, 1, 8) }) },
  {
    name: 'values of each type',
    weight: 16,
    make(material) {
      const { facts, flags, random } = material;
      const candidates = flags.map((name) => ({ name, fact: facts.flags.current.get(name)! })).filter(({ name, fact }) => samplesOf(name, fact).length > 0);
      // The type is drawn first, so that the rare ones come up.
      const type = random.pick([...new Set(candidates.map(({ fact }) => fact.type))]);
      const { name, fact } = random.pick(candidates.filter((candidate) => candidate.fact.type === type));
      return { args: [`--${name}=${random.pick(samplesOf(name, fact))}`] };
    },
  },
  {
    name: 'numbers at their limits',
    weight: 8,
    make({ facts, flags, random }) {
      const typeOf = (name: string) => facts.flags.current.get(name)!.type;
      const name = random.pick(flags.filter((flag) => /^(u?int\d*|float\d*|duration)$/.test(typeOf(flag)) && !/^leader-elect|^secure-port$/.test(flag)));
      return { args: [`--${name}=${random.pick(typeOf(name) === 'duration' ? ['0', '-5s', '500ms', '1000h'] : ['0', '-1', '1', '1001', '70000'])}`] };
    },
  },
  {
    name: 'switches turned over',
    weight: 4,
    make({ facts, flags, random }) {
      const name = random.pick(flags.filter((flag) => facts.flags.current.get(flag)!.type === 'bool'));
      // Only a live run notices what this one needs, and the lines for ranges try it there.
      if (name === 'allocate-node-cidrs') return undefined;
      return { args: [facts.flags.current.get(name)!.default === 'true' ? `--${name}=false` : `--${name}`] };
    },
  },
];
