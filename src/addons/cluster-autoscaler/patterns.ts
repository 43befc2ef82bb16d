import { causeOf } from '../../core/wording';

/** Why Go's regexp would refuse the pattern, as far as JavaScript's can tell. */
export function patternProblem(pattern: string): string | undefined {
  const bare = pattern.replace(/\\Q.*?(?:\\E|$)|\\[^1-9]|\[(?:\\.|[^\]\\])+\]/gs, 'x');
  if (/\(\?<?[=!]|\\[1-9](?!\d)/.test(bare)) return 'RE2 has no look-arounds or back-references';
  try {
    new RegExp(bare.replace(/\(\?[imsU-]+\)/g, '').replace(/\(\?[imsU-]+:|\(\?P?<\w+>/g, '('));
    return undefined;
  } catch (error) {
    return causeOf(error).replace(/^.*: /, '').toLowerCase();
  }
}
