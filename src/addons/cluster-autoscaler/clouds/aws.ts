import { AwsCredentials, awsCredentials, awsPodParts, awsRegion } from '../../../core/credentials/aws-credentials';
import { prefixed } from '../../../core/credentials/cloud-permissions';
import { Choice, choice, list, matching, record, required, struct } from '../../../core/props/shape';
import { within } from '../../../core/version';
import { CloudDefinition, straySpaceFault } from '../cloud';
import { kopsGroupName } from '../kops-names';
import { kopsFields, KopsNodeGroupOptions, NamedNodeGroupOptions, sizeFields } from '../node-group';

/** An Auto Scaling group. */
export class AwsNodeGroup {
  /** By its name, never its ARN. */
  public static fromName(options: NamedNodeGroupOptions): AwsNodeGroup {
    return new AwsNodeGroup({ family: 'AwsNodeGroup', kind: 'fromName', options });
  }

  /** The group that kops makes for an instance group. */
  public static fromKops(options: KopsNodeGroupOptions): AwsNodeGroup {
    return new AwsNodeGroup({ family: 'AwsNodeGroup', kind: 'fromKops', options });
  }

  /** @internal */
  public readonly _choice: Choice<'fromName' | 'fromKops', NamedNodeGroupOptions>;

  private constructor(made: AwsNodeGroup['_choice']) {
    this._choice = made;
  }
}

/** Finds Auto Scaling groups, which keep their own sizes. */
export interface AwsAutoDiscovery {
  /**
   * Tags that a group must all have. An empty value matches any.
   * @default - `k8s.io/cluster-autoscaler/enabled` and `k8s.io/cluster-autoscaler/CLUSTER`
   */
  readonly tags?: Record<string, string>;
}

/** The autoscaler on AWS. */
export interface AwsAutoscalerOptions {
  /**
   * The region.
   * @default - asked of the instance's metadata, which many clusters hide from pods
   */
  readonly region?: string;
  /**
   * Groups to scale.
   * @default - only those that are discovered
   */
  readonly nodeGroups?: AwsNodeGroup[];
  /**
   * Groups to discover.
   * @default - none
   */
  readonly autoDiscovery?: AwsAutoDiscovery;
  /**
   * How it signs in.
   * @default AwsCredentials.instanceProfile()
   */
  readonly credentials?: AwsCredentials;
}

const NAME = /^[!-9;-~]{1,255}$/;

export const aws: CloudDefinition<AwsAutoscalerOptions> = {
  shape: struct<AwsAutoscalerOptions>({
    region: awsRegion,
    nodeGroups: list(choice('AwsNodeGroup', {
      fromName: struct<NamedNodeGroupOptions>({ ...sizeFields, name: required(matching(NAME, 'the name of an Auto Scaling group, without spaces or colons; not its ARN')) }),
      fromKops: struct(kopsFields),
    })),
    autoDiscovery: struct<AwsAutoDiscovery>({
      tags: record(matching(/^[^,\p{Cc}]*$/u, 'a tag value without a comma'), matching(/^[^,=\p{Cc}]+$/u, 'a tag key without "," or "="')),
    }),
    credentials: awsCredentials,
  }),

  setUp({ region, nodeGroups = [], autoDiscovery, credentials }, { clusterName, report }) {
    if (autoDiscovery && !autoDiscovery.tags && /[,=]/.test(clusterName)) {
      report.error('prop-invalid', { message: 'the cluster\'s name has a "," or "=", which a discovery tag cannot carry', fix: 'give autoDiscovery.tags' });
    }
    const tags = autoDiscovery?.tags ?? { 'k8s.io/cluster-autoscaler/enabled': '', [`k8s.io/cluster-autoscaler/${clusterName}`]: '' };
    return {
      groups: nodeGroups.map(({ _choice: { kind, options } }) => {
        const name = kind === 'fromKops' ? kopsGroupName(options.name, clusterName) : options.name;
        return { ...options, name, id: name, alias: options.name };
      }),
      discovery: autoDiscovery && [`asg:tag=${Object.entries(tags).map(([key, value]) => (value ? `${key}=${value}` : key)).join(',')}`],
      parts: awsPodParts(credentials, region),
    };
  },

  idPattern: (name) => `^${name}$`,

  groupFault(id) {
    if (!id.includes(':') && id === id.trim() && !/^["']|["']$/.test(id) && id.length <= 255) return undefined;
    const what = id.startsWith('arn:') ? 'is an ARN' : 'cannot be the name of an Auto Scaling group';
    return { why: `${what}, and a name that matches nothing keeps every group from scaling up`, fix: "write MIN:MAX:NAME, with the group's name alone" };
  },

  discoveryFault(spec, release) {
    const tags = /^asg:tag=(.+)$/s.exec(spec)?.[1];
    if (tags === undefined) return { why: 'is not in the form that AWS takes', fix: 'write asg:tag=KEY[=VALUE],KEY[=VALUE]' };
    if (tags.includes(':') && !within(release, '1.24')) return { why: 'has a colon in a tag, which only 1.24 and later take', fix: 'use a tag without a colon' };
    const keys = tags.split(',').map((tag) => tag.split('=')[0]);
    return keys.includes('') ? { why: 'has an empty tag key, so it matches no group', fix: 'remove the stray comma' } : straySpaceFault(keys);
  },

  cloudPermissions: (line, release) => ({
    actions: [
      ...prefixed('autoscaling:', `
        DescribeAutoScalingGroups DescribeAutoScalingInstances DescribeLaunchConfigurations SetDesiredCapacity TerminateInstanceInAutoScalingGroup
        ${within(release, '1.24') ? 'DescribeScalingActivities' : ''}
        ${line.has('node-group-auto-discovery') && !within(release, '1.24.1') ? 'DescribeTags' : ''}`),
      ...prefixed('ec2:', `
        DescribeLaunchTemplateVersions ${line.bool('aws-use-static-instance-list') ? '' : 'DescribeInstanceTypes'}
        ${within(release, '1.24.1') ? 'DescribeImages GetInstanceTypesFromInstanceRequirements' : ''}`),
      'eks:DescribeNodegroup',
    ].sort(),
    roles: [],
  }),
};
