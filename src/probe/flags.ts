import { FlagFact } from '../core/binary-facts';
import { within } from '../core/version';
import { deprecatedFlags, loggedFlags, unknownFlag, valueError } from './messages';
import { lastLine } from './sandbox';
import { Subject } from './subject';

const ZERO_VALUES: Readonly<Record<string, string | undefined>> = {
  bool: 'false', string: '', duration: '0s', int: '0', int32: '0', uint: '0', uint32: '0', float: '0', float32: '0', strings: '[]', stringArray: '[]',
};

/** No type but a string takes this, and each parser refuses it in its own words. */
const BAD_VALUE = '@"';
const TYPES_BY_ERROR: readonly (readonly [RegExp, string])[] = [
  [/ParseBool/, 'bool'], [/ParseInt/, 'int'], [/ParseUint/, 'uint'], [/ParseFloat/, 'float'], [/duration/, 'duration'], [/parse IP/, 'ip'],
  [/quoted-field/, 'strings'], [/Atoi/, 'portRange'], [/CIDR/, 'cidrs'],
];
const OVERFLOWS_32_BITS: Readonly<Record<string, string | undefined>> = { int: '4294967296', uint: '4294967296', float: '1e39' };

/** A test library leaks these into some builds. They do nothing, and one's default is the time of day. */
const LEAKED = /^(ginkgo|test)\./;

export async function probeFlags(subject: Subject): Promise<Record<string, FlagFact>> {
  const { help, sandbox } = subject;
  // pflag answers --help even where no such flag is listed.
  const flags = new Map<string, FlagFact>([['help', { type: 'bool', default: 'false' }]]);
  for (const [name, listed] of help.flags) {
    if (LEAKED.test(name)) continue;
    const type = await listedType(subject, name, listed.word);
    flags.set(name, { type, default: listed.default ?? ZERO_VALUES[type], deprecated: listed.deprecated || undefined });
  }

  const hidden = [...await hiddenFlags(subject)].filter(([name]) => !LEAKED.test(name));
  for (const [name, value] of hidden) flags.set(name, { type: await typeFromErrors(subject, name), default: value, hidden: true });
  for (const name of await deprecatedAmong(subject, hidden.map(([name]) => [name, flags.get(name) as FlagFact]))) {
    const { type, default: value } = flags.get(name) as FlagFact;
    flags.set(name, { type, default: value, deprecated: true, hidden: true });
  }
  return Object.fromEntries([...flags].map(([name, fact]) => [name, fact.default?.includes(sandbox.scratch) ? { ...fact, default: undefined } : fact]));
}

/** Whether the binary takes `_` for `-`, in a flag of its own that has several words. */
export async function takesUnderscores({ help, sandbox, recipe }: Subject): Promise<boolean> {
  const [name] = [...help.flags].find(([candidate, { word }]) => word === 'string' && candidate.includes('-') && !candidate.startsWith('log')) ?? [];
  return name !== undefined && unknownFlag(await sandbox.run([`--${name.replaceAll('-', '_')}=`, ...recipe.afterParsing])) === undefined;
}

/** A description can put its own word in place of the type's, which may hide that the flag stands alone. */
async function listedType(subject: Subject, name: string, word: string): Promise<string> {
  if (word.includes('<')) return cataloguedFlag(subject, name)?.type ?? word;
  return word !== 'Level' && /^[A-Z]/.test(word) && await typeFromErrors(subject, name) === 'bool' ? 'bool' : word;
}

function cataloguedFlag({ tableOf, binary, version }: Subject, name: string): FlagFact | undefined {
  const { flags } = tableOf(binary);
  const history = Object.hasOwn(flags, name) ? flags[name] : [];
  return history.find(({ from, before }) => within(version, from, before)) ?? history.at(-1);
}

/** The flags that `--help` omits, with their defaults. For binaries that log no flags, the catalog suggests both. */
async function hiddenFlags(subject: Subject): Promise<Map<string, string | undefined>> {
  const { recipe, sandbox, help } = subject;
  if (!recipe.afterFlagLog) return new Map((await cataloguedHiddenFlags(subject)).map((name) => [name, cataloguedFlag(subject, name)?.default]));

  const args = ['--v=1', ...recipe.afterFlagLog];
  const output = await sandbox.run(args);
  const logged = loggedFlags(output);
  if (logged.size === 0) throw new Error(`${subject.binary} did not log its flags: ${lastLine(output)}`);
  const isOurs = (name: string) => args.some((arg) => arg.startsWith(`--${name}=`));
  return new Map([...logged].filter(([name]) => !help.flags.has(name)).map(([name, value]) => [name, isOurs(name) ? undefined : value]));
}

async function cataloguedHiddenFlags({ tableOf, binary, help, literals, sandbox, recipe }: Subject): Promise<string[]> {
  const listed = new Set([...help.flags.keys()].map((name) => name.replaceAll('_', '-')));
  const found: string[] = [];
  for (const name of Object.keys(tableOf(binary).flags)) {
    const spellings = [name, name.replaceAll('-', '_')];
    if (name === 'help' || listed.has(name.replaceAll('_', '-')) || !spellings.some((spelling) => literals.mayHave(spelling))) continue;
    if (unknownFlag(await sandbox.run([`--${name}=${BAD_VALUE}`, ...recipe.afterParsing])) === undefined) found.push(name);
  }
  return found;
}

async function typeFromErrors(subject: Subject, name: string): Promise<string> {
  const errorFor = async (value: string) => valueError(await subject.sandbox.run([`--${name}=${value}`, ...subject.recipe.afterParsing]));
  const error = await errorFor(BAD_VALUE);
  if (error === undefined) return 'string';
  const type = TYPES_BY_ERROR.find(([pattern]) => pattern.test(error))?.[1] ?? cataloguedFlag(subject, name)?.type ?? 'value';
  const overflow = OVERFLOWS_32_BITS[type];
  return overflow !== undefined && await errorFor(overflow) !== undefined ? `${type}32` : type;
}

/** The warnings are lost if any value is refused, so flags whose default is no valid value are asked about alone. */
async function deprecatedAmong(subject: Subject, flags: readonly (readonly [string, FlagFact])[]): Promise<string[]> {
  if (flags.length === 0) return [];
  const valueOf = ({ type, default: value }: FlagFact) => (type === 'ip' ? '127.0.0.1' : value ?? ZERO_VALUES[type] ?? '');
  const output = await subject.sandbox.run([...flags.map(([name, fact]) => `--${name}=${valueOf(fact)}`), ...subject.recipe.afterParsing]);
  if (valueError(output) === undefined || flags.length === 1) return deprecatedFlags(output).filter((name) => flags.some(([asked]) => asked === name));
  const half = Math.ceil(flags.length / 2);
  return [...await deprecatedAmong(subject, flags.slice(0, half)), ...await deprecatedAmong(subject, flags.slice(half))];
}
