// Letters and digits only, so that it survives every escape and name rule on its way into an object.
const PENDING = /pendinginput(\d+)x/g;
const TEMPLATE = /\$\{[A-Za-z_][^{}]{0,200}\}|\{\{[^{}]{1,500}\}\}|<[A-Za-z][\w .-]{0,100}>/;

/** Stands in for a value that the host learns later, such as a Pulumi output. */
export function pendingValue(index: number): string {
  return `pendinginput${index}x`;
}

export function pendingIndexes(text: string): number[] {
  return text.includes('pendinginput') ? [...new Set(Array.from(text.matchAll(PENDING), (match) => Number(match[1])))] : [];
}

/** The first `${VAR}`, `{{ x }}` or `<NAME>` that another tool is yet to fill in. */
export function templatePlaceholder(text: string): string | undefined {
  return TEMPLATE.exec(text)?.[0];
}

export function hasPlaceholder(text: string): boolean {
  return TEMPLATE.test(text) || pendingIndexes(text).length > 0;
}

/** A lossy function of text, such as a hash, that stays pending for as long as its input is. */
export function derive(text: string, compute: (text: string) => string): string {
  const pending = pendingIndexes(text);
  return pending.length > 0 ? pending.map(pendingValue).join('') : compute(text);
}
