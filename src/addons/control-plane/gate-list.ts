import { CommandLine, Flag } from '../../core/flags/command-line';
import { parseGoBool } from '../../core/flags/go-values';

/** The type of a `--feature-gates` that takes `kube:Name=true`. */
const BY_COMPONENT = 'colonSeparatedMultimapStringString';

export interface GateItem {
  readonly text: string;
  readonly flag: Flag;
  /** What stands before a colon, where the flag takes that; otherwise empty. */
  readonly prefix: string;
  readonly name: string;
  /** Unset when the item does not parse, or is blank. */
  readonly value?: boolean;
  /** Only spaces, in a flag that skips such an item. */
  readonly blank: boolean;
}

/** The items of every `--feature-gates` whose value is known, in order. */
export function gateItems(line: CommandLine): GateItem[] {
  return line.all('feature-gates').filter(({ unresolved }) => unresolved === undefined).flatMap((flag) => {
    // With no facts, the more lenient grammar is assumed.
    const byComponent = (flag.fact?.type ?? BY_COMPONENT) === BY_COMPONENT;
    return flag.value.split(',').filter((text) => text !== '').map((text) => {
      const [prefix, setting] = byComponent && text.includes(':') ? text.split(/:(.*)/s) : ['', text];
      const [name, written = ''] = setting.split(/=(.*)/s).map((part) => part.trim());
      return { text, flag, prefix: prefix.trim(), name, value: parseGoBool(written), blank: byComponent && setting.trim() === '' };
    });
  });
}

/** For each gate that is given, the item that counts: the last. */
export function lastSettings(items: readonly GateItem[]): Map<string, GateItem> {
  return new Map(items.filter(({ value, prefix }) => value !== undefined && (prefix === '' || prefix === 'kube')).map((item) => [item.name, item]));
}
