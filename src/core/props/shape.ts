import { isRecord } from '../kube/object';
import { hasPlaceholder, pendingIndexes } from '../placeholder';
import { Report } from '../report';
import { listOf, quote, suggest } from '../wording';

/** Checks a prop at run time, for callers that no compiler has checked. */
export type Shape = ((value: unknown, path: string, report: Report) => void) & { readonly isRequired?: boolean };

/** One shape for each key, so that a new prop does not compile until it is checked. */
export type Fields<T> = { readonly [K in keyof T]-?: Shape };

/** What a static factory stores. It is checked with the rest of the props, since some values arrive later. */
export interface Choice<Kind extends string = string, Options = unknown> {
  readonly family: string;
  readonly kind: Kind;
  readonly options: Options;
}

const DEEPEST_JSON = 64;

export function refuse(path: string, value: unknown, expected: string, report: Report, fix = `give ${expected}`): void {
  const pending = typeof value === 'string' && pendingIndexes(value).length > 0;
  report.error('prop-invalid', {
    message: `${path || 'props'} is ${pending ? 'a value that is known only later' : describeValue(value)}, not ${expected}`,
    fix: pending ? 'give a plain value, since this prop decides what is written' : fix,
    subject: path,
  });
}

function describeValue(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'number' || typeof value === 'boolean') return `the ${typeof value} ${value}`;
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : 'a list';
  if (typeof value !== 'object') return `a ${typeof value}`;
  return isPlainObject(value) ? 'an object' : `an instance of ${value.constructor.name}`;
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (!isRecord(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

export function satisfying(expected: string, test: (value: unknown) => boolean): Shape {
  return (value, path, report) => {
    if (!test(value)) refuse(path, value, expected, report);
  };
}

export function required(shape: Shape): Shape {
  return Object.assign((value: unknown, path: string, report: Report) => shape(value, path, report), { isRequired: true });
}

export function matching(pattern: { test(text: string): boolean }, expected: string): Shape {
  return satisfying(expected, (value) => typeof value === 'string' && (pattern.test(value) || (hasPlaceholder(value) && ONE_LINE.test(value))));
}

const ONE_LINE = /^[^\p{Cc}\p{Cs}\u2028\u2029]+$/u;

export const anyText = satisfying('a string', (value) => typeof value === 'string');
export const text = matching(ONE_LINE, 'a string of one line that is not empty');
export const boolean = satisfying('true or false', (value) => typeof value === 'boolean');
export const duration = satisfying('a duration as a string, such as "5m"', (value) => typeof value === 'string');
export const number = satisfying('a number', Number.isFinite);

export function integer(least: number, most = 2 ** 31 - 1): Shape {
  const expected = most === 2 ** 31 - 1 ? `a whole number of ${least} or more` : `a whole number from ${least} to ${most}`;
  return satisfying(expected, (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most);
}

export function oneOf(values: readonly string[]): Shape {
  const expected = `one of ${listOf(values.map(quote), 'or')}`;
  return (value, path, report) => {
    if (typeof value === 'string' && values.includes(value)) return;
    refuse(path, value, expected, report, typeof value === 'string' ? suggest(value, values, `give ${expected}`) : undefined);
  };
}

export function list(item: Shape, least = 0): Shape {
  return (value, path, report) => {
    if (!Array.isArray(value) || value.length < least) return refuse(path, value, least > 0 ? `a list of ${least} or more` : 'a list', report);
    for (let index = 0; index < value.length; index++) item(value[index], `${path}[${index}]`, report);
  };
}

export function record(item: Shape, key?: Shape): Shape {
  return (value, path, report) => {
    if (!isPlainObject(value)) return refuse(path, value, 'a plain object', report);
    for (const [name, entry] of Object.entries(value)) {
      key?.(name, `a key of ${path}`, report);
      if (entry !== undefined) item(entry, `${path}[${quote(name)}]`, report);
    }
  };
}

/** Shows an example when the value is wrong as a whole. */
export function like(example: string, shape: Shape): Shape {
  return (value, path, report) => {
    const own = new Report();
    shape(value, path, own);
    for (const finding of own.findings) report.findings.push(finding.subject === path ? { ...finding, fix: `${finding.fix}, such as ${example}` } : finding);
  };
}

/** @param meant For a key that people give by mistake, the prop to use. */
export function struct<T>(fields: Fields<T>, meant: Readonly<Record<string, string>> = {}): Shape {
  const shapes = new Map<string, Shape>(Object.entries(fields));
  return (value, path, report) => {
    if (!isPlainObject(value)) return refuse(path, value, 'a plain object', report);
    const pathOf = (key: string) => (path ? `${path}.${key}` : key);
    for (const key of Object.keys(value)) {
      if (shapes.has(key)) continue;
      const otherwise = shapes.size > 12 ? 'look its name up in API.md' : `use one of ${listOf([...shapes.keys()], 'or')}`;
      const fix = Object.hasOwn(meant, key) ? `use ${meant[key]}` : suggest(key, shapes.keys(), otherwise);
      report.error('prop-invalid', { message: `${pathOf(key)} is not a known prop`, fix, subject: pathOf(key), skippable: true });
    }
    for (const [key, shape] of shapes) {
      if (value[key] !== undefined) shape(value[key], pathOf(key), report);
      else if (shape.isRequired) report.error('prop-invalid', { message: `${pathOf(key)} is missing`, fix: `give ${key}`, subject: pathOf(key) });
    }
  };
}

/** A value made by one of a class's static factories. */
export function choice(family: string, factories: Readonly<Record<string, Shape>>): Shape {
  return (value, path, report) => {
    const made = isRecord(value) ? (value._choice as Choice | undefined) : undefined;
    if (made?.family === family) return factories[made.kind](made.options, path, report);
    const calls = listOf(Object.keys(factories).map((kind) => `${family}.${kind}()`), 'or');
    return refuse(path, value, `made by ${family}`, report, `use ${calls}`);
  };
}

export const noOptions: Shape = () => {};

function checkJson(value: unknown, path: string, report: Report, depth: number): void {
  if (depth > DEEPEST_JSON) return refuse(path.slice(0, 80), value, `JSON of at most ${DEEPEST_JSON} levels`, report);
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length && !(depth > 8 && report.hasErrors); index++) {
      if (value[index] === undefined) refuse(`${path}[${index}]`, undefined, 'a JSON value', report);
      else checkJson(value[index], `${path}[${index}]`, report, depth + 1);
    }
  } else if (isPlainObject(value)) {
    // Once something is wrong, a cycle with several branches must not be walked to the limit on each.
    for (const [key, item] of Object.entries(value)) if (!(depth > 8 && report.hasErrors)) checkJson(item, `${path}.${key}`, report, depth + 1);
  } else if (!(value === null || value === undefined || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))) {
    refuse(path, value, 'a JSON value', report);
  }
}

export const json: Shape = (value, path, report) => checkJson(value, path, report, 0);
export const jsonObject = record(json);

/** One of Kubernetes' own shapes: the first level of keys is checked, and the API server checks the rest. */
export function jsonWithKeys(...keys: string[]): Shape {
  return struct<Record<string, unknown>>(Object.fromEntries(keys.map((key) => [key, json])));
}
