import { KopsFieldTable } from '../core/flags/kops-fields';
import { dataFile } from './data-file';

/** The fields of a component in a kops spec; none for one whose fields are not flags. */
export function kopsTable(kind: string): KopsFieldTable {
  return dataFile<Readonly<Record<string, KopsFieldTable | undefined>>>('kops-fields')[kind] ?? {};
}
