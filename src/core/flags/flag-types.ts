import { isGoIp, parseGoBool, parseGoDecimal, parseGoDuration, parseGoFloat, parseGoInt, parseGoList } from './go-values';

interface FlagType {
  readonly expected: string;
  accepts(value: string): boolean;
}

const parsedBy = (expected: string, parse: (value: string) => unknown): FlagType => ({ expected, accepts: (value) => parse(value) !== undefined });
const whole = (bits: number, signed: boolean) =>
  parsedBy(`a whole number${signed ? '' : ' of 0 or more'} that fits in ${bits} bits`, (value) => parseGoInt(value, bits, signed));
const boolean = parsedBy('true or false', parseGoBool);

const TYPES = new Map<string, FlagType>(Object.entries({
  bool: boolean,
  tristate: boolean,
  version: { expected: 'true, false, raw or a version', accepts: (value) => parseGoBool(value) !== undefined || /^(raw$|v)/.test(value) },
  int: whole(64, true),
  int32: whole(32, true),
  int64: whole(64, true),
  uint: whole(64, false),
  uint16: whole(16, false),
  uint32: whole(32, false),
  uint64: whole(64, false),
  float: parsedBy('a number', parseGoFloat),
  float32: parsedBy('a number', (value) => parseGoFloat(value, 32)),
  duration: parsedBy('a duration with a unit of ns, us, ms, s, m or h, such as 10m or 1h30m', parseGoDuration),
  strings: parsedBy('a comma-separated list with balanced quotes', parseGoList),
  ip: { expected: 'an IP address', accepts: (value) => value === '' || isGoIp(value) },
  Level: { expected: 'a whole number', accepts: (value) => Math.abs(parseGoDecimal(value) ?? Infinity) < 2 ** 31 },
  severity: { expected: 'INFO, WARNING, ERROR, FATAL or a number', accepts: (value) => /^(info|warning|error|fatal|[+-]?\d+)$/i.test(value) },
  quantity: { expected: 'a quantity, such as 512Ki', accepts: (value) => /^[+-]?(?:\d+\.?\d*|\.\d*)?(?:[KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$/.test(value) && value !== '' },
  int32Slice: { expected: 'whole numbers joined by commas', accepts: (value) => value.split(',').every((item) => parseGoInt(item, 32) !== undefined) },
  stringToString: { expected: 'key=value pairs', accepts: (value) => value.includes('=') },
}));

const WITHOUT_VALUE = new Set(['bool', 'tristate', 'version']);
const SCALAR = new Set(['string', ...TYPES.keys()].filter((type) => !['strings', 'stringToString', 'int32Slice'].includes(type)));

/** What the flag's type wants, when `value` is not that. A type that we do not know takes anything. */
export function expectedInstead(type: string, value: string): string | undefined {
  const known = TYPES.get(type);
  return known && !known.accepts(value) ? known.expected : undefined;
}

/** Such a flag never takes the next argument as its value. */
export function standsAlone(type: string): boolean {
  return WITHOUT_VALUE.has(type);
}

/** When such a flag is repeated, the last one wins. */
export function isScalar(type: string): boolean {
  return SCALAR.has(type);
}
