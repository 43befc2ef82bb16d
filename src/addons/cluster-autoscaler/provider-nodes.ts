import { NodesGrammar } from '../../catalog/autoscaler-providers';
import { parseGoDecimal } from '../../core/flags/go-values';
import { Fault } from './cloud';

/**
 * The fault, if any, in each of a provider's `--nodes` values.
 * A value is undefined where it cannot be known; `open` says that there may be more.
 */
export function nodesFaults(values: readonly (string | undefined)[], grammar: NodesGrammar, cloud: string, open: boolean): (Fault | undefined)[] {
  const ids = values.map((value) => value?.split(':').slice(grammar.form.split(':').length - 1).join(':'));
  const faults = values.map((value, index) => {
    if (value === undefined) return undefined;
    if (grammar.reads === 'first' && index > 0) return { why: `is ignored, since ${cloud} reads only the first --nodes`, fix: `keep one ${grammar.form}`, harmless: true };
    return valueFault(value, ids[index] ?? '', grammar, cloud);
  });
  // A value that is already refused says nothing about the others.
  const sound = ids.map((id, index) => (faults[index] && !faults[index].harmless ? undefined : id));
  return faults.map((fault, index) => fault ?? companyFault(index, sound, grammar, cloud, open));
}

function valueFault(value: string, id: string, grammar: NodesGrammar, cloud: string): Fault | undefined {
  const { form, exact, leastMin = -Infinity, leastMax = -Infinity, ordered, survives } = grammar;
  const effect = survives ? 'logs errors and may leave pools unscaled' : 'exits';
  const refuse = (why: string, detail: string) => ({ why: `${why}, so the autoscaler ${effect}`, fix: `write ${form}, ${detail}`, harmless: survives });

  const fields = value.split(':');
  const [min, max] = [parseGoDecimal(fields[0]), parseGoDecimal(fields[1] ?? '')];
  const miscounted = fields.length < form.split(':').length || (exact && id.includes(':'));
  if (min === undefined || max === undefined || miscounted || (ordered && id === '')) return refuse(`is not in the form that ${cloud} takes`, 'with whole numbers for the sizes');
  if (min < leastMin) return refuse(`has a MIN below ${leastMin}, which ${cloud} does not take`, `with a MIN of ${leastMin} or more`);
  if (max < leastMax) return refuse(`has a MAX below ${leastMax}, which ${cloud} does not take`, `with a MAX of ${leastMax} or more`);
  if (grammar.id && !new RegExp(grammar.id.pattern).test(id)) return refuse(`does not end in ${grammar.id.is}`, `ending in ${grammar.id.is}`);
  if (min <= max) return undefined;
  if (ordered) return refuse('has MIN above MAX', 'with MIN <= MAX');
  return { why: `has MIN above MAX, which ${cloud} lets through, though no size fits both`, fix: `write ${form}, with MIN <= MAX`, harmless: true };
}

/** What is wrong with one group only in the company of the others. */
function companyFault(index: number, ids: readonly (string | undefined)[], grammar: NodesGrammar, cloud: string, open: boolean): Fault | undefined {
  const { form, reads, oneKind, allPools, onlyAllPools } = grammar;
  const id = ids[index];
  if (id === undefined) return undefined;
  const known = ids.filter((other) => other !== undefined);

  if (oneKind !== undefined) {
    const [kind, firstKind] = [id, known[0]].map((text) => new RegExp(oneKind).exec(text)?.[1]);
    if (kind !== firstKind) return { why: `mixes the kinds ${firstKind} and ${kind}, so the autoscaler exits`, fix: `write ${form} for pools of one kind, or run an autoscaler for each` };
  }
  if (onlyAllPools && id !== allPools) {
    const mayStart = open || ids.some((other) => other === undefined || other === allPools);
    return { why: `names a pool, but in this release ${cloud} reads only the name ${allPools}${mayStart ? '' : ', and exits without it'}`, fix: `write ${form}, which covers every pool`, harmless: mayStart };
  }
  if (!onlyAllPools && id === allPools && known.some((other) => other !== allPools)) {
    return { why: 'is ignored once another --nodes names a pool', fix: `write ${form} for each pool, or MIN:MAX:${allPools} alone`, harmless: true };
  }
  if (reads === 'lastOfName' && ids.indexOf(id) < index) return { why: 'names a group for the second time, so only one pair of sizes holds', fix: 'name each group once', harmless: true };
  return undefined;
}
