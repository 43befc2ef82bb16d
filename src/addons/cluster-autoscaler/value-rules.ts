import { Component } from '../../core/component';
import { parseGoBool, parseGoDecimal } from '../../core/flags/go-values';
import { Report } from '../../core/report';
import { within } from '../../core/version';
import { listOf, quote, suggest } from '../../core/wording';
import { listenAddress } from './address';

interface ValueRule {
  readonly flag: string;
  readonly from?: string;
  /** What the flag wants, when the value is not that. */
  readonly wants: (value: string, component: Component) => string | false;
  /** What happens then; by default the autoscaler exits. */
  readonly effect?: string;
  readonly harmless?: boolean;
}

const isLimits = (text: string) => {
  const numbers = text.split(':').map(parseGoDecimal);
  const [least, most] = numbers;
  return numbers.length === 2 && least !== undefined && most !== undefined && least >= 0 && least <= most;
};
const limits = (value: string) => !isLimits(value) && 'MIN:MAX in plain whole numbers, with 0 <= MIN <= MAX';
const CONTENT_TYPES = ['application/vnd.kubernetes.protobuf', 'application/json', 'application/yaml', 'application/cbor', ''];
const NEVER_SCALES = 'stays healthy and never scales up';

const VALUE_RULES: readonly ValueRule[] = [
  { flag: 'cores-total', wants: limits },
  { flag: 'memory-total', wants: limits },
  { flag: 'gpu-total', wants: (value) => !isLimits(value.slice(value.indexOf(':') + 1)) && 'TYPE:MIN:MAX, with 0 <= MIN <= MAX' },
  { flag: 'estimator', wants: (value) => value !== 'binpacking' && 'binpacking' },
  { flag: 'address', wants: (value, { line }) => value !== '' && !listenAddress(line) && !/:[a-z]*$/.test(value) && 'HOST:PORT or :PORT' },
  { flag: 'kube-client-burst', wants: (_, { line }) => (line.int('kube-client-burst') ?? 1) === 0 && '1 or more' },
  { flag: 'drain-priority-config', from: '1.33', wants: (value) => !/^([+-]?\d+:[+-]?\d+(,[+-]?\d+:[+-]?\d+)*)?$/.test(value) && 'PRIORITY:SECONDS, joined by commas' },
  { flag: 'enable-dynamic-resource-allocation', from: '1.35', wants: (value) => parseGoBool(value) === false && 'true' },
  { flag: 'predicate-parallelism', wants: (_, { line }) => (line.int('predicate-parallelism') ?? 1) < 1 && '1 or more' },
  { flag: 'max-nodes-total', wants: (_, { line }) => (line.int('max-nodes-total') ?? 0) < 0 && '0 or more', effect: NEVER_SCALES },
  { flag: 'kube-api-content-type', wants: (value) => !CONTENT_TYPES.includes(value) && listOf(CONTENT_TYPES.slice(0, 2), 'or'), effect: NEVER_SCALES },
  {
    flag: 'scale-down-utilization-threshold',
    wants: (value) => (Number(value) < 0 || Number(value) > 1) && 'a share from 0 to 1',
    effect: 'starts, but treats every node alike',
    harmless: true,
  },
];

export function checkValues(component: Component, release: string, report: Report): void {
  const { line, title } = component;
  for (const { flag: name, from, wants, effect = 'exits', harmless } of VALUE_RULES) {
    if (!line.has(name) || !within(release, from)) continue;
    for (const flag of name === 'gpu-total' ? line.all(name) : line.all(name).slice(-1)) {
      const wanted = flag.fact !== undefined && flag.unresolved === undefined && wants(flag.value, component);
      if (!wanted) continue;
      report.errorIf(!harmless, 'flag-value', { message: `with --${name}=${quote(flag.value)}, ${title} ${effect}`, fix: `give ${wanted}`, subject: name, at: flag.at });
    }
  }
  checkProvider(component, report);
  checkCombinations(component, release, report);
  checkAzureEnvironment(component, release, report);
}

function checkProvider({ line, facts, title }: Component, report: Report): void {
  const provider = line.text('cloud-provider');
  if (provider === undefined || !facts || facts.providers.current.has(provider)) return;
  const later = facts.providers.history(provider).find(({ from }) => !within(facts.release, from));
  report.errorIf(facts.fit === 'exact' || facts.fit === 'sameMinor', 'flag-value', {
    message: `--cloud-provider is ${quote(provider)}, which ${title} does not have${later ? `; it arrives in ${later.from}` : ''}`,
    fix: suggest(provider, facts.providers.current.keys(), `use one of ${listOf([...facts.providers.current.keys()], 'or')}`),
    subject: 'cloud-provider',
    at: line.placeOf('cloud-provider'),
  });
}

function checkCombinations({ line, title }: Component, release: string, report: Report): void {
  const refuse = (first: string, second: string, fix: string) => report.error('flag-conflict', {
    message: `${title} exits on ${line.show(first)} together with ${line.show(second)}`, fix, subject: first, at: line.placeOf(first, second),
  });
  if (within(release, '1.26', '1.32') && (line.int('max-drain-parallelism') ?? 1) > 1 && line.bool('parallel-drain') === false) {
    refuse('max-drain-parallelism', 'parallel-drain', 'set --parallel-drain=true');
  }
  if (within(release, '1.33') && line.has('drain-priority-config') && line.has('max-graceful-termination-sec')) {
    refuse('drain-priority-config', 'max-graceful-termination-sec', 'keep one of them');
  }
  const allowed = line.list('allowed-scheduler-names') ?? [];
  if (within(release, '1.35') && allowed.length > 0 && line.list('bypassed-scheduler-names')?.some((name) => !allowed.includes(name))) {
    refuse('bypassed-scheduler-names', 'allowed-scheduler-names', 'allow every scheduler that is bypassed');
  }
}

function checkAzureEnvironment({ cloud, workload, line, title }: Component, release: string, report: Report): void {
  if (cloud !== 'azure' || !workload || workload.openEnv || !line.lacks('cloud-config')) return;
  const { env } = workload;
  const isSet = (...names: string[]) => names.some((name) => env.has(name) && env.get(name) !== '');
  const isOn = (name: string) => parseGoBool(env.get(name) ?? '') === true;
  const mayBeOn = (name: string) => isOn(name) || (env.has(name) && env.get(name) === undefined);
  const refuse = (why: string, fix: string, subject: string) => report.error('cloud-config', { message: `${title} exits on Azure ${why}`, fix, subject });

  const identities = ['ARM_USE_MANAGED_IDENTITY_EXTENSION', 'ARM_USE_WORKLOAD_IDENTITY_EXTENSION'];
  if (!isSet('ARM_RESOURCE_GROUP')) refuse('without a resource group', 'set ARM_RESOURCE_GROUP', 'ARM_RESOURCE_GROUP');
  if (identities.every(isOn)) refuse('with both managed and workload identity on', 'keep one of them', identities[1]);
  const hasPrincipal = isSet('ARM_TENANT_ID', 'AZURE_TENANT_ID') && isSet('ARM_CLIENT_ID', 'AZURE_CLIENT_ID');
  if (![...identities, 'ARM_USE_FEDERATED_WORKLOAD_IDENTITY_EXTENSION'].some(mayBeOn) && !hasPrincipal) {
    refuse('with no identity', `set ${identities[0]}=true, or ARM_TENANT_ID and ARM_CLIENT_ID`, 'ARM_CLIENT_ID');
  }
  if (env.get('ARM_VM_TYPE')?.toLowerCase() === 'aks' && within(release, '1.29')) refuse('with the VM type aks', 'set ARM_VM_TYPE=vmss', 'ARM_VM_TYPE');
}
