import { BinaryFacts, FlagFact } from '../binary-facts';
import { append } from '../kube/bundle';
import { Location } from '../kube/object';
import { standsAlone } from './flag-types';
import { parseGoBool, parseGoDuration, parseGoFloat, parseGoInt, parseGoList } from './go-values';

export interface Argument {
  readonly text: string;
  readonly at?: Location;
  /** The part of the text that is filled in later, so that the value cannot be judged. */
  readonly unresolved?: string;
}

export interface Flag {
  readonly name: string;
  readonly value: string;
  /** Unset for a flag that the release does not have, or when no facts are known. */
  readonly fact?: FlagFact;
  readonly at?: Location;
  readonly unresolved?: string;
}

export interface SyntaxFault {
  readonly kind: 'stray' | 'singleDash' | 'malformed' | 'missingValue';
  readonly argument: Argument;
  /** The boolean flag that a stray word was meant for. */
  readonly after?: string;
}

/** A command line as Go's pflag reads it. The typed readers count defaults, and give undefined for what cannot be known. */
export class CommandLine {
  public readonly flags: Flag[] = [];
  public readonly faults: SyntaxFault[] = [];
  /** Arguments that are placeholders as a whole, and so may be any flag. */
  public readonly unknowns: Argument[] = [];
  private readonly byName = new Map<string, Flag[]>();

  public constructor(args: readonly Argument[], private readonly facts?: BinaryFacts) {
    let bareFlag: string | undefined;
    let flagsEnded = false;
    for (let index = 0; index < args.length; index++) {
      const argument = args[index];
      const { text, unresolved } = argument;
      const after = bareFlag;
      bareFlag = undefined;
      if (unresolved !== undefined && !/^--?[\w.-]+=/.test(text)) {
        this.unknowns.push(argument);
      } else if (flagsEnded || !/^-./s.test(text)) {
        this.faults.push({ kind: 'stray', argument, after });
      } else if (text === '--') {
        flagsEnded = true;
      } else {
        const written = splitFlag(text);
        if (typeof written === 'string') {
          this.faults.push({ kind: written, argument });
          continue;
        }
        const name = facts?.underscores ? written.name.replace(/_/g, '-') : written.name;
        const fact = facts?.flags.current.get(name);
        const next = args[index + 1];
        if (written.value !== undefined) {
          this.add({ name, value: written.value, fact, at: argument.at, unresolved });
        } else if (fact ? standsAlone(fact.type) : next === undefined || next.text.startsWith('-')) {
          this.add({ name, value: 'true', fact, at: argument.at });
          bareFlag = name;
        } else if (next === undefined) {
          this.faults.push({ kind: 'missingValue', argument });
        } else {
          this.add({ name, value: next.text, fact, at: argument.at, unresolved: next.unresolved });
          index++;
        }
      }
    }
  }

  public all(name: string): readonly Flag[] {
    return this.byName.get(name) ?? [];
  }

  public last(name: string): Flag | undefined {
    return this.byName.get(name)?.at(-1);
  }

  public has(name: string): boolean {
    return this.byName.has(name);
  }

  /** Where the first of these flags that is given stands. */
  public placeOf(...names: string[]): Location | undefined {
    return names.map((name) => this.last(name)?.at).find((at) => at !== undefined);
  }

  /** The value with its placeholders left in. */
  public written(name: string): string | undefined {
    return this.last(name)?.value ?? this.facts?.flags.current.get(name)?.default;
  }

  public text(name: string): string | undefined {
    const flag = this.last(name);
    if (flag) return flag.unresolved === undefined ? flag.value : undefined;
    const fact = this.unknowns.length === 0 ? this.facts?.flags.current.get(name) : undefined;
    return fact?.default;
  }

  /** Whether the flag is certainly absent or empty. */
  public lacks(name: string): boolean {
    return this.has(name) ? this.text(name) === '' : this.unknowns.length === 0;
  }

  public bool(name: string): boolean | undefined {
    return this.parsed(name, parseGoBool);
  }

  public int(name: string): number | undefined {
    return this.parsed(name, parseGoInt);
  }

  public float(name: string): number | undefined {
    return this.parsed(name, parseGoFloat);
  }

  public seconds(name: string): number | undefined {
    return this.parsed(name, parseGoDuration);
  }

  /** The items that are given for a list flag, over all its repeats. */
  public list(name: string): string[] | undefined {
    const lists = this.all(name).map((flag) => (flag.unresolved === undefined ? parseGoList(flag.value) : undefined));
    return lists.every((items) => items !== undefined) ? lists.flat() : undefined;
  }

  /** `--name=value`, saying so where the value is a default. */
  public show(name: string): string {
    return `--${name}=${this.written(name) ?? ''}${this.has(name) ? '' : ' (its default)'}`;
  }

  private parsed<T>(name: string, parse: (text: string) => T | undefined): T | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : parse(text);
  }

  private add(flag: Flag): void {
    this.flags.push(flag);
    append(this.byName, flag.name, flag);
  }
}

function splitFlag(text: string): { name: string; value?: string } | 'singleDash' | 'malformed' {
  if (!text.startsWith('--')) {
    if (text === '-h') return { name: 'help', value: 'true' };
    return text[1] === 'v' ? { name: 'v', value: text.length > 2 ? text.slice(2).replace(/^=(?=.)/, '') : undefined } : 'singleDash';
  }
  const equals = text.indexOf('=');
  const name = text.slice(2, equals < 0 ? undefined : equals);
  if (name === '' || name.startsWith('-') || /\s/.test(name)) return 'malformed';
  return { name, value: equals < 0 ? undefined : text.slice(equals + 1) };
}
