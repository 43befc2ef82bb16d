import { TypedFlags } from '../../core/flags/flag-layers';
import { KubeControllerManagerProps } from './props';

/** `podRanges` is the value of `--cluster-cidr`, to which a profile may have added a range. */
export function typedFlags(props: KubeControllerManagerProps, minor: number, podRanges: string): TypedFlags {
  const { leaderElection: election = {}, certificates = {}, podCidrs, nodeCidrMaskSizeIpv4: ipv4Mask, nodeCidrMaskSizeIpv6: ipv6Mask } = props;
  const otherFamilysMask = podRanges.includes(':') ? ipv4Mask : podRanges.includes('.') ? ipv6Mask : undefined;
  // Before dual stack was on by default, a single-stack cluster refuses the flags for one family.
  const onlyFamily = minor < 21 && !podRanges.includes(',') && otherFamilysMask === undefined && (ipv4Mask === undefined || ipv6Mask === undefined);
  return {
    clusterName: { 'cluster-name': props.clusterName },
    podCidrs: { 'cluster-cidr': podCidrs?.join(',') },
    serviceCidrs: { 'service-cluster-ip-range': props.serviceCidrs?.join(',') },
    allocateNodeCidrs: { 'allocate-node-cidrs': props.allocateNodeCidrs },
    nodeCidrMaskSizeIpv4: { [`node-cidr-mask-size${onlyFamily ? '' : '-ipv4'}`]: ipv4Mask },
    nodeCidrMaskSizeIpv6: { [`node-cidr-mask-size${onlyFamily ? '' : '-ipv6'}`]: ipv6Mask },
    cloudProvider: { 'cloud-provider': props.cloudProvider },
    configureCloudRoutes: { 'configure-cloud-routes': props.configureCloudRoutes },
    controllers: { controllers: props.controllers },
    leaderElection: {
      'leader-elect': election.enabled,
      'leader-elect-lease-duration': election.leaseDuration,
      'leader-elect-renew-deadline': election.renewDeadline,
      'leader-elect-retry-period': election.retryPeriod,
    },
    certificates: {
      'root-ca-file': certificates.rootCaFile,
      'cluster-signing-cert-file': certificates.signingCertFile,
      'cluster-signing-key-file': certificates.signingKeyFile,
      'cluster-signing-duration': certificates.signingDuration,
      'service-account-private-key-file': certificates.serviceAccountKeyFile,
    },
    nodeMonitorPeriod: { 'node-monitor-period': props.nodeMonitorPeriod },
    nodeMonitorGracePeriod: { 'node-monitor-grace-period': props.nodeMonitorGracePeriod },
    nodeStartupGracePeriod: { 'node-startup-grace-period': props.nodeStartupGracePeriod },
    terminatedPodGcThreshold: { 'terminated-pod-gc-threshold': props.terminatedPodGcThreshold },
    concurrentGcSyncs: { 'concurrent-gc-syncs': props.concurrentGcSyncs },
  };
}
