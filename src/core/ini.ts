export type IniValue = string | number | boolean | readonly string[] | undefined;

export interface IniSection {
  readonly name: string;
  readonly subsection?: string;
  readonly values: Readonly<Record<string, IniValue>>;
}

/** Writes the dialect of Go's gcfg, in which a list repeats its key and an unquoted `;` or `#` starts a comment. */
export function toIni(sections: readonly IniSection[]): string {
  return sections
    .map(({ name, subsection, values }) => [
      `[${name}${subsection === undefined ? '' : ` ${quoted(subsection)}`}]`,
      ...Object.entries(values).flatMap(([key, value]) =>
        [value ?? []].flat().map((item) => `${key} = ${typeof item === 'string' ? quoted(item) : item}`)),
    ])
    .filter((lines) => lines.length > 1)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}
