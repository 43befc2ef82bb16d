import { parseCidr, parseCidrList } from '../../core/cidr';
import { Component } from '../../core/component';
import { runsController } from '../../core/flags/controller-list';
import { checkRangeAllocator } from '../../core/flags/node-ranges';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { quote } from '../../core/wording';
import { gateEnabled } from './effective-gates';

const [ALLOCATOR, PODS, SERVICES, MASK] = ['cidr-allocator-type', 'cluster-cidr', 'service-cluster-ip-range', 'node-cidr-mask-size'];
const CLOUD_ALLOCATORS = ['CloudAllocator', 'IPAMFromCluster', 'IPAMFromCloud'];
/** From here on, option validation refuses another allocator even when nothing is allocated. */
const ONLY_RANGE_ALLOCATOR_SINCE = 32;
const DUAL_STACK_GA = 23;

/** Whether this kube-controller-manager gives nodes their pod ranges; undefined when that cannot be known. */
export function allocatesNodeRanges({ line, facts }: Pick<Component, 'line' | 'facts'>): boolean | undefined {
  return line.bool('allocate-node-cidrs') && runsController(line, facts, 'nodeipam', 'node-ipam-controller');
}

export function checkAllocation(component: Component, report: Report): void {
  const allocates = allocatesNodeRanges(component) === true;
  checkAllocatorType(component, allocates, report);
  checkServiceRanges(component, allocates, report);
  if (!allocates) checkUnusedPodRange(component, report);
  else if (component.line.text(ALLOCATOR) === 'RangeAllocator' && checkEarlyDualStack(component, report)) checkRangeAllocator(component, report);
}

function checkAllocatorType({ line, facts, title, partial }: Component, allocates: boolean, report: Report): void {
  const given = line.text(ALLOCATOR);
  if (!facts || given === undefined || given === 'RangeAllocator') return;
  const minor = minorOf(facts.release);
  const provider = line.text('cloud-provider');
  const mayHaveCloud = minor <= 30 && (provider === undefined || provider === 'gce' || (partial && !line.has('cloud-provider')));
  if (mayHaveCloud && [...CLOUD_ALLOCATORS, 'MultiCIDRRangeAllocator'].includes(given)) return;
  if (given === 'MultiCIDRRangeAllocator' && facts.gates?.current.has(given)) return;
  const fatal = allocates || (minor >= ONLY_RANGE_ALLOCATOR_SINCE && given !== '');
  const why = CLOUD_ALLOCATORS.includes(given) ? 'needs the in-tree gce provider, which was removed in Kubernetes 1.31' : 'is not an allocator';
  report.errorIf(fatal, 'flag-value', {
    message: `--${ALLOCATOR}=${quote(given)} ${why}, so ${title} exits${fatal ? '' : ' if it has to allocate pod ranges'}`,
    fix: 'use RangeAllocator, or let the cloud controller manager allocate and remove it here',
    subject: ALLOCATOR,
    at: line.placeOf(ALLOCATOR),
  });
}

function checkServiceRanges(component: Component, allocates: boolean, report: Report): void {
  const { line, title } = component;
  const given = line.has(SERVICES) ? line.text(SERVICES) : undefined;
  const fault = given ? parseCidrList(given) : undefined;
  if (given === undefined || typeof fault !== 'string') return;
  const items = given.split(',');
  // A range that does not parse is only logged.
  const fatal = items.length > 2 || (allocates && items.length === 2 && items.every((item) => parseCidr(item)));
  report.errorIf(fatal, 'cidr-invalid', {
    message: `--${SERVICES} ${quote(given)} ${fault}, ${fatal ? `so ${title} exits` : `and ${title} ignores it`}`,
    fix: 'give the service range, or one of each family joined by a comma',
    subject: SERVICES,
    at: line.placeOf(SERVICES),
  });
}

function checkUnusedPodRange({ line, title }: Component, report: Report): void {
  const given = line.has(PODS) ? line.text(PODS) : undefined;
  const fault = given ? parseCidrList(given) : undefined;
  if (given === undefined || typeof fault !== 'string') return;
  const message = `--${PODS} ${quote(given)} ${fault}, so ${title} exits if it has to allocate pod ranges`;
  report.warning('cidr-invalid', { message, fix: 'give the pod range, or one of each family joined by a comma', subject: PODS, at: line.placeOf(PODS) });
}

/** Until Kubernetes 1.23, dual stack is behind a gate and only it takes the masks by family. False once a fault is reported. */
function checkEarlyDualStack(component: Component, report: Report): boolean {
  const { line, facts, title, partial } = component;
  if (!facts || minorOf(facts.release) >= DUAL_STACK_GA) return true;
  const refuse = (certain: boolean, name: string, when: string, fix: string) => {
    report.errorIf(certain, 'flag-conflict', { message: `${title} refuses ${line.show(name)} ${when}`, fix, subject: name, at: line.placeOf(name) });
    return false;
  };
  const rangesIn = (name: string) => line.text(name)?.split(',').filter((item) => parseCidr(item)).length;
  const pair = gateEnabled(component, 'IPv6DualStack') === false ? [PODS, SERVICES].find((name) => rangesIn(name) === 2) : undefined;
  // An installer that is asked for dual stack sets the gate itself.
  if (pair !== undefined) return refuse(!partial || line.has('feature-gates'), pair, 'while the feature gate IPv6DualStack is off', 'set IPv6DualStack=true, or give one family');
  const familyMask = [`${MASK}-ipv4`, `${MASK}-ipv6`].find((name) => line.int(name));
  return familyMask === undefined || rangesIn(PODS) !== 1 || refuse(true, familyMask, `with one pod range, as every release before 1.${DUAL_STACK_GA} does`, `use --${MASK}`);
}
