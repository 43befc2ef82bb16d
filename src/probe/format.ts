import { CatalogEntry } from '../catalog/entry';
import { BinaryTable } from '../catalog/table';

export function formatEntry(entry: CatalogEntry): string {
  return oneLinePerName(entry);
}

export function formatTable(table: BinaryTable): string {
  return oneLinePerName(table);
}

/** JSON in which a change to one flag, gate or release is a change to one line. */
function oneLinePerName(document: CatalogEntry | BinaryTable): string {
  const block = (open: string, lines: string[], close: string) => (lines.length > 0 ? `${open}\n    ${lines.join(',\n    ')}\n  ${close}` : open + close);
  const sections = Object.entries(document).filter(([, value]) => value !== undefined).map(([key, value]: [string, unknown]) => {
    if (Array.isArray(value)) return `"${key}": ${block('[', value.map((item) => JSON.stringify(item)), ']')}`;
    if (typeof value !== 'object' || key === 'release') return `"${key}": ${JSON.stringify(value)}`;
    const facts = value as Readonly<Record<string, unknown>>;
    return `"${key}": ${block('{', Object.keys(facts).sort().map((name) => `${JSON.stringify(name)}: ${JSON.stringify(facts[name])}`), '}')}`;
  });
  return `{\n  ${sections.join(',\n  ')}\n}\n`;
}
