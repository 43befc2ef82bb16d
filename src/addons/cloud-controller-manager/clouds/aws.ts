import { AwsCredentials, awsCredentials, awsPodParts, awsRegion, roleArn } from '../../../core/credentials/aws-credentials';
import { prefixed } from '../../../core/credentials/cloud-permissions';
import { toIni } from '../../../core/ini';
import { boolean, list, matching, oneOf, struct, text } from '../../../core/props/shape';
import { within } from '../../../core/version';
import { CloudDefinition } from '../cloud';
import { globalSection, iniValues } from '../extra-config';

/** Configuration of the AWS cloud provider. It needs instance metadata unless `region`, `vpcId` and `subnetId` are all given. */
export interface AwsCloudOptions {
  /**
   * The region. Releases before v1.27.1 cannot be told it.
   * @default - asked of the instance's metadata
   */
  readonly region?: string;
  /**
   * The `ID` of the tag `kubernetes.io/cluster/ID` on the cluster's resources. With a wrong one, nodes stay tainted.
   * @default - the cluster's name
   */
  readonly clusterId?: string;
  /**
   * Read the cluster's id from the instance's own tag, so that one payload serves many clusters.
   * @default false
   */
  readonly clusterIdFromInstance?: boolean;
  /**
   * The VPC.
   * @default - asked of the instance's metadata
   */
  readonly vpcId?: string;
  /**
   * A subnet of the VPC.
   * @default - asked of the instance's metadata
   */
  readonly subnetId?: string;
  /**
   * The route table for `PodNetwork.cloudRoutes`.
   * @default - the one that has the cluster's tag
   */
  readonly routeTableId?: string;
  /**
   * A role to assume for every call.
   * @default - none
   */
  readonly assumeRoleArn?: string;
  /**
   * The families of node addresses, in order: `ipv4`, `ipv6` or both.
   * @default - IPv4
   */
  readonly nodeIpFamilies?: string[];
  /**
   * How it signs in.
   * @default AwsCredentials.instanceProfile()
   */
  readonly credentials?: AwsCredentials;
  /**
   * Other keys of the `[Global]` section.
   * @default - none
   */
  readonly extraConfig?: Record<string, string | number | boolean | string[]>;
}

/** Each key with the first release that is known to read it. */
const OTHER_KEYS = {
  Zone: undefined,
  SourceARN: undefined,
  KubernetesClusterTag: undefined,
  DisableSecurityGroupIngress: undefined,
  ElbSecurityGroup: undefined,
  SupportedTopologyInstanceTypePattern: '1.32.8',
  ClusterServiceLoadBalancerHealthProbeMode: '1.33.0',
  ClusterServiceSharedLoadBalancerHealthProbePort: '1.33.0',
  ClusterServiceSharedLoadBalancerHealthProbePath: '1.33.0',
  NLBSecurityGroupMode: '1.35.0',
};

const resourceId = (prefix: string) => matching(new RegExp(`^${prefix}-[0-9a-z]+$`), `an id that starts with "${prefix}-"`);

export const aws: CloudDefinition<AwsCloudOptions> = {
  shape: struct<AwsCloudOptions>({
    region: awsRegion,
    clusterId: text,
    clusterIdFromInstance: boolean,
    vpcId: resourceId('vpc'),
    subnetId: resourceId('subnet'),
    routeTableId: resourceId('rtb'),
    assumeRoleArn: roleArn,
    nodeIpFamilies: list(oneOf(['ipv4', 'ipv6'])),
    credentials: awsCredentials,
    extraConfig: iniValues,
  }),
  configFile: 'cloud.conf',
  network: { kinds: ['cloudRoutes'], allocates: false },

  setUp(options, { clusterName, release, report }) {
    const readsRegion = within(release, '1.27.1');
    if (options.region !== undefined && !readsRegion) {
      report.warning('cloud-config', {
        message: `aws-cloud-controller-manager ${release} has no Region key, and takes the region from its zone`,
        fix: 'set Zone in extraConfig if the pod cannot reach instance metadata',
        subject: 'Region',
      });
    }
    if (options.clusterIdFromInstance && options.clusterId !== undefined) {
      report.error('prop-conflict', { message: 'cloudProvider has both clusterId and clusterIdFromInstance', fix: 'remove one of them' });
    }
    const clusterId = options.clusterIdFromInstance ? undefined : options.clusterId ?? clusterName;
    const legacyId = options.extraConfig?.KubernetesClusterTag;
    if (legacyId !== undefined && clusterId !== undefined && legacyId !== clusterId) {
      report.error('cloud-config', { message: 'KubernetesClusterTag differs from the cluster id, and the provider exits on that', fix: 'use clusterId alone' });
    }
    const otherKeys = Object.entries(OTHER_KEYS).flatMap(([key, from]) => (within(release, from) ? key : []));
    return {
      config: toIni([globalSection('Global', {
        Region: readsRegion ? options.region : undefined,
        KubernetesClusterID: clusterId,
        VPC: options.vpcId,
        SubnetID: options.subnetId,
        RouteTableID: options.routeTableId,
        RoleARN: options.assumeRoleArn,
        NodeIPFamilies: options.nodeIpFamilies,
      }, options.extraConfig, otherKeys, report)]),
      parts: awsPodParts(options.credentials, options.region),
      cloudActions: options.assumeRoleArn === undefined ? [] : ['sts:AssumeRole'],
    };
  },

  cloudPermissions: (writesRoutes) => ({
    actions: [
      ...prefixed('ec2:', `
        AuthorizeSecurityGroupIngress CreateSecurityGroup CreateTags DeleteSecurityGroup DeleteTags DescribeAvailabilityZones
        DescribeInstanceTopology DescribeInstances DescribeNetworkInterfaces DescribeRegions DescribeRouteTables DescribeSecurityGroups
        DescribeSubnets DescribeVpcs RevokeSecurityGroupIngress ${writesRoutes ? 'CreateRoute DeleteRoute ModifyInstanceAttribute' : ''}`),
      ...prefixed('elasticloadbalancing:', `
        AddTags ApplySecurityGroupsToLoadBalancer AttachLoadBalancerToSubnets ConfigureHealthCheck CreateListener CreateLoadBalancer
        CreateLoadBalancerListeners CreateLoadBalancerPolicy CreateTargetGroup DeleteListener DeleteLoadBalancer DeleteLoadBalancerListeners
        DeleteTargetGroup DeregisterInstancesFromLoadBalancer DeregisterTargets DescribeListeners DescribeLoadBalancerAttributes
        DescribeLoadBalancerPolicies DescribeLoadBalancers DescribeTargetGroupAttributes DescribeTargetGroups DescribeTargetHealth
        DetachLoadBalancerFromSubnets ModifyListener ModifyLoadBalancerAttributes ModifyTargetGroup ModifyTargetGroupAttributes
        RegisterInstancesWithLoadBalancer RegisterTargets SetLoadBalancerPoliciesForBackendServer SetLoadBalancerPoliciesOfListener
        SetSecurityGroups`),
      'iam:CreateServiceLinkedRole',
      'kms:DescribeKey',
    ],
    roles: [],
  }),
};
