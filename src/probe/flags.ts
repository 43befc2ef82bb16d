import { FlagFact } from '../core/binary-facts';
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
  const flags = new Map<string, FlagFact>();
  for (const [name, listed] of help.flags) {
    if (LEAKED.test(name)) continue;
    // A placeholder in place of the type hides that the flag may stand alone.
    const isPlaceholder = listed.word !== 'Level' && /^[A-Z<]/.test(listed.word) && await typeFromErrors(subject, name) === 'bool';
    const type = isPlaceholder ? 'bool' : typeWord(listed.word, subject, name);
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

function typeWord(word: string, subject: Subject, name: string): string {
  return word.includes('<') ? cataloguedType(subject, name) ?? word : word;
}

function cataloguedType({ tableOf, binary }: Subject, name: string): string | undefined {
  const { flags } = tableOf(binary);
  return Object.hasOwn(flags, name) ? flags[name].at(-1)?.type : undefined;
}

/** The flags that `--help` omits, each with its default where the binary tells. */
async function hiddenFlags(subject: Subject): Promise<Map<string, string | undefined>> {
  const { recipe, sandbox, help } = subject;
  if (!recipe.afterFlagLog) return new Map((await cataloguedHiddenFlags(subject)).map((name) => [name, undefined]));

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
  const type = TYPES_BY_ERROR.find(([pattern]) => pattern.test(error))?.[1] ?? cataloguedType(subject, name) ?? 'value';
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
