import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(__dirname, '..', '..');

export interface Sample {
  /** The page and the line of the opening fence. */
  readonly place: string;
  readonly code: string;
  /** The `text` block that comes next under the same heading: what the sample must throw. */
  readonly refusal?: string;
}

export function pages(): string[] {
  return ['README.md', ...readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`)];
}

export function samplesOf(page: string): Sample[] {
  const markdown = readFileSync(join(ROOT, page), 'utf8');
  const parts = [...markdown.matchAll(/^( *)```(?<language>\w*)\n(?<body>.*?)\n\1```$|^#+ /gms)];
  return parts.flatMap(({ groups, index }, position) => {
    if (groups?.language !== 'ts' && groups?.language !== 'typescript') return [];
    const next = parts[position + 1]?.groups;
    const line = markdown.slice(0, index).split('\n').length;
    return { place: `${page}:${line}`, code: groups.body, refusal: next?.language === 'text' ? next.body : undefined };
  });
}
