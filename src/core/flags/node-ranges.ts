import { Cidr, parseCidrList } from '../cidr';
import { Component } from '../component';
import { Report } from '../report';
import { quote } from '../wording';

const MASK = 'node-cidr-mask-size';
const DEFAULT_MASKS = { 4: 24, 6: 64 };
const MOST_IPV6_BITS = 16;

/** For a process that splits `--cluster-cidr` into a range for each node. */
export function checkRangeAllocator(component: Component, report: Report): void {
  const { line, title } = component;
  const given = line.lacks('cluster-cidr') ? '' : line.text('cluster-cidr');
  if (given === undefined || (component.partial && !line.has('cluster-cidr'))) return;
  const ranges = parseCidrList(given);
  if (typeof ranges === 'string') {
    report.error('cidr-invalid', {
      message: `with --allocate-node-cidrs=true, ${title} exits because --cluster-cidr ${given ? `${quote(given)} ${ranges}` : 'is not set'}`,
      fix: 'give the pod range, or one of each family joined by a comma',
      subject: 'cluster-cidr',
      at: line.placeOf('cluster-cidr', 'allocate-node-cidrs'),
    });
  } else if (component.cloud === 'azure') {
    // Azure's allocator has masks of its own, and ignores the flags that the others refuse.
    return;
  } else if (checkMaskFlags(component, ranges, report)) {
    for (const range of ranges) checkMaskFits(component, range, report);
  }
}

function checkMaskFlags({ line, title }: Component, ranges: readonly Cidr[], report: Report): boolean {
  const set = [MASK, `${MASK}-ipv4`, `${MASK}-ipv6`].filter((name) => line.has(name) && line.int(name));
  const otherFamily = `${MASK}-ipv${ranges[0].family === 4 ? 6 : 4}`;
  let fault: [flag: string, why: string] | undefined;
  if (set.includes(MASK) && ranges.length > 1) fault = [MASK, 'with dual stack'];
  else if (set.includes(MASK) && set.length > 1) fault = [MASK, `together with --${set[1]}`];
  else if (ranges.length === 1 && set.includes(otherFamily)) fault = [otherFamily, `when the only pod range is IPv${ranges[0].family}`];
  if (!fault) return true;
  report.error('flag-conflict', {
    message: `${title} refuses --${fault[0]} ${fault[1]}`,
    fix: `use only ${ranges.map(({ family }) => `--${MASK}-ipv${family}`).join(' and ')}`,
    subject: fault[0],
    at: line.placeOf(fault[0]),
  });
  return false;
}

function checkMaskFits({ line, title, partial }: Component, range: Cidr, report: Report): void {
  const flag = [MASK, `${MASK}-ipv${range.family}`].find((name) => line.has(name) && line.int(name) !== 0);
  const mask = flag === undefined ? DEFAULT_MASKS[range.family] : line.int(flag);
  if (mask === undefined) return;
  const tooSmall = range.prefix > mask;
  if (!tooSmall && (range.family === 4 || mask - range.prefix <= MOST_IPV6_BITS)) return;
  // An installer may choose a mask that fits.
  report.errorIf(!partial || flag !== undefined, 'cidr-invalid', {
    message: `--cluster-cidr ${range.text} is ${tooSmall ? 'smaller' : `more than ${MOST_IPV6_BITS} bits larger`} than one node's /${mask}, so ${title} exits`,
    fix: `${tooSmall ? 'widen' : 'narrow'} the range, or change --${flag ?? `${MASK}-ipv${range.family}`}`,
    subject: 'cluster-cidr',
    at: line.placeOf('cluster-cidr'),
  });
}
