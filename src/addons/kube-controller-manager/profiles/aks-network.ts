import { FlagValues } from '../../../core/flags/flag-layers';
import { hasPlaceholder } from '../../../core/placeholder';
import { Report } from '../../../core/report';

/** aks-engine's network settings. */
export interface AksNetworkOptions {
  /**
   * `azure`, `kubenet`, `flannel`, `cilium` or `antrea`.
   * @default - `cilium` with that policy, `kubenet` with the policy `none`, and otherwise `azure`
   */
  readonly networkPlugin?: string;
  /**
   * `calico`, `cilium`, `antrea`, `azure` or `none`.
   * @default - no policy
   */
  readonly networkPolicy?: string;
  /**
   * aks-engine's `enableIPv6DualStack`.
   * @default false
   */
  readonly dualStack?: boolean;
  /**
   * aks-engine's `enableIPv6Only`.
   * @default false
   */
  readonly ipv6Only?: boolean;
}

export const NETWORK_PLUGINS = ['azure', 'kubenet', 'flannel', 'cilium', 'antrea'];
export const NETWORK_POLICIES = ['calico', 'cilium', 'antrea', 'azure', 'none'];

const FORCED_PLUGINS: Readonly<Record<string, string | undefined>> = { cilium: 'cilium', none: 'kubenet' };
const PLUGINS_OF_POLICY: Readonly<Record<string, string[] | undefined>> = { azure: ['azure'], calico: ['azure', 'kubenet'], antrea: ['azure', 'antrea'] };
const IPV6_RANGE = 'fc00::/48';

export function aksNetwork(options: AksNetworkOptions, podCidrs: readonly string[] | undefined, report: Report): FlagValues {
  const { networkPolicy: policy = '', dualStack = false, ipv6Only = false } = options;
  const plugin = FORCED_PLUGINS[policy] ?? options.networkPlugin ?? 'azure';
  const refuse = (message: string, fix: string) => report.error('profile-conflict', { message, fix, subject: 'networkPlugin' });
  if (options.networkPlugin !== undefined && options.networkPlugin !== plugin) {
    refuse(`the network policy ${policy} makes the plugin ${plugin}, not ${options.networkPlugin}`, 'remove networkPlugin');
  }
  if (PLUGINS_OF_POLICY[policy]?.includes(plugin) === false || (policy === '' && ['cilium', 'antrea'].includes(plugin))) {
    const message = `aks-engine does not support the plugin ${plugin} with ${policy ? `the policy ${policy}` : 'no policy'}`;
    report.warning('profile-conflict', { message, fix: 'use a pair that it supports', subject: 'networkPolicy' });
  }
  if (dualStack && ipv6Only) refuse('dualStack and ipv6Only are both set', 'keep one of them');

  const azureCni = plugin === 'azure';
  const ranges = clusterSubnet(podCidrs, azureCni ? '10.240.0.0/12' : '10.244.0.0/16', dualStack, ipv6Only && !azureCni);
  if (ipv6Only && !dualStack && ranges.some(isIpv4)) {
    const fix = podCidrs ? 'give an IPv6 range' : 'give podCidrs an IPv6 range, or use the plugin kubenet';
    report.error('profile-conflict', { message: `ipv6Only is set, but the pod range is ${ranges.join(',')}`, fix, subject: 'ipv6Only' });
  }
  if (azureCni && dualStack && ranges.every(isIpv4)) {
    report.error('profile-conflict', { message: `dualStack is set, but none of ${ranges.join(',')} is an IPv6 range`, fix: 'give one range of each family', subject: 'dualStack' });
  }
  const allocates = !azureCni || dualStack;
  return {
    'allocate-node-cidrs': allocates,
    'configure-cloud-routes': allocates && policy !== 'cilium' && plugin !== 'flannel' && plugin !== 'antrea',
    // Azure CNI hands out IPv4 itself. aks-engine takes the second range for the IPv6 one; we look.
    'cluster-cidr': azureCni && dualStack ? ranges.find(isIpv6) ?? ranges.at(-1) : ranges.join(','),
  };
}

function clusterSubnet(given: readonly string[] | undefined, ipv4Range: string, dualStack: boolean, ipv6Only: boolean): readonly string[] {
  const ranges = given ?? [ipv6Only && !dualStack ? IPV6_RANGE : ipv4Range];
  if (!dualStack || ranges.length > 1) return ranges;
  // The family to add is not known until the range is.
  if (hasPlaceholder(ranges[0])) return [ranges[0], ranges[0]];
  return isIpv6(ranges[0]) ? [ipv4Range, ranges[0]] : [ranges[0], IPV6_RANGE];
}

function isIpv4(range: string): boolean {
  return !isIpv6(range) && !hasPlaceholder(range);
}

function isIpv6(range: string): boolean {
  return range.includes(':');
}
