import { lazy } from './lazy';

const levenshtein = lazy(() => require('fastest-levenshtein') as typeof import('fastest-levenshtein'));
const LONGEST_QUOTE = 200;

/** The candidate that `given` is most likely a slip for. */
export function closestName(given: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(given.length / 4)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - given.length) >= bestDistance) continue;
    const distance = levenshtein().distance(given.toLowerCase(), candidate.toLowerCase());
    if (distance < bestDistance && distance < given.length) {
      best = candidate;
      bestDistance = distance;
    }
  }
  return best;
}

/** "did you mean x? Otherwise …", or the plain advice when nothing is close. */
export function suggest(given: string, candidates: Iterable<string>, advice: string, prefix = ''): string {
  const closest = closestName(given, candidates);
  return closest === undefined ? advice : `did you mean ${prefix}${closest}? Otherwise ${advice}`;
}

export function listOf(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items[items.length - 1]}`;
}

export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

export function causeOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split('\n')[0];
}
