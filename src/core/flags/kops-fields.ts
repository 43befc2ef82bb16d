import { isRecord, KubeObject } from '../kube/object';
import { Report } from '../report';
import { ChosenFlag, FlagValue } from './flag-layers';
import { parseGoBool, parseGoFloat } from './go-values';

export type KopsFieldType = 'string' | 'bool' | 'number' | 'list' | 'map';

export interface KopsField {
  readonly flag: string;
  readonly type: KopsFieldType;
  /** The value at which kops leaves the flag out. */
  readonly empty?: string;
  /** Whether a list repeats the flag. */
  readonly repeat?: boolean;
}

/** For each field of a component in a kops spec, by its dotted path, the flag that it becomes. */
export type KopsFieldTable = Readonly<Record<string, KopsField>>;

/** kops has no field for arbitrary flags, so one that it cannot express is an error. */
export function kopsFields(flags: ReadonlyMap<string, ChosenFlag>, table: KopsFieldTable, report: Report): KubeObject {
  const fields: KubeObject = {};
  for (const [name, { value, source }] of flags) {
    const found = Object.entries(table).find(([, { flag }]) => flag === name);
    if (!found) {
      const fix = `${source === undefined ? 'use a profile that does not set it' : 'remove the flag'} for clusters that kops installs`;
      report.error('prop-conflict', { message: `a kops spec has no field for --${name}`, fix, subject: name });
      continue;
    }
    const [field, nested] = found[0].split('.');
    const typed = fieldValue(value, found[1].type);
    const parent = fields[field];
    fields[field] = nested === undefined ? typed : { ...(isRecord(parent) ? parent : {}), [nested]: typed };
  }
  return fields;
}

function fieldValue(value: FlagValue, type: KopsFieldType): unknown {
  const text = [value].flat().join(',');
  const items = text.split(',').filter((item) => item !== '');
  switch (type) {
    case 'bool': return parseGoBool(text) ?? text;
    case 'number': return parseGoFloat(text) ?? text;
    case 'list': return items;
    case 'map': return Object.fromEntries(items.map((item) => item.split('=', 2)));
    default: return text;
  }
}
