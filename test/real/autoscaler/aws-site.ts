import { AutoscalerProvider, AwsNodeGroup } from '../../../src';
import { toIni } from '../../../src/core/ini';
import { DUMMY_CREDENTIALS, dummyKeys } from '../fixtures/dummy-aws';
import { Moto, REGION, ZONE } from '../support/moto';
import { named } from '../support/objects';
import { Site } from './site';

export interface AwsSiteOptions {
  /** Each Auto Scaling group is called `CLUSTER-GROUP`. */
  readonly groups?: readonly string[];
  readonly discover?: boolean;
}

/** The cluster and the autoscaler's namespace are both called `name`. */
export async function awsSite(moto: Moto, name: string, { groups = ['workers'], discover }: AwsSiteOptions = {}): Promise<Site> {
  const image = (await moto.call('ec2', 'RegisterImage', { Name: name }))('imageId');
  await moto.call('ec2', 'CreateLaunchTemplate', { 'LaunchTemplateName': name, 'LaunchTemplateData.ImageId': image, 'LaunchTemplateData.InstanceType': 'm5.large' });
  for (const group of groups) await createGroup(moto, name, `${name}-${group}`);

  // This release takes endpoints only from its cloud config.
  const endpoints = toIni(['autoscaling', 'ec2', 'eks'].map((Service) => (
    { name: 'ServiceOverride', subsection: Service, values: { Service, Region: REGION, URL: moto.url, SigningRegion: REGION } })));
  const nodeGroups = groups.map((group) => AwsNodeGroup.fromName({ name: `${name}-${group}`, minSize: 0, maxSize: 3 }));
  return {
    props: {
      cloudProvider: AutoscalerProvider.aws({ region: REGION, credentials: DUMMY_CREDENTIALS, ...(discover ? { autoDiscovery: {} } : { nodeGroups }) }),
      // moto takes up to a minute to list instance types.
      flags: { 'cloud-config': '/etc/aws/endpoints', 'aws-use-static-instance-list': true },
      pod: { volumes: [{ name: 'aws', configMap: { name: 'aws' } }], volumeMounts: [{ name: 'aws', mountPath: '/etc/aws' }] },
    },
    objects: [dummyKeys(name), { ...named('v1', 'ConfigMap', 'aws', name), data: { endpoints } }],
    async hasGrown(group = groups[0]) {
      return (await moto.call('autoscaling', 'DescribeAutoScalingGroups', { 'AutoScalingGroupNames.member.1': `${name}-${group}` }))('DesiredCapacity') !== '0';
    },
  };
}

async function createGroup(moto: Moto, cluster: string, name: string): Promise<void> {
  const tags = ['enabled', cluster].flatMap((key, index) => [[`Tags.member.${index + 1}.Key`, `k8s.io/cluster-autoscaler/${key}`], [`Tags.member.${index + 1}.Value`, 'true']]);
  await moto.call('autoscaling', 'CreateAutoScalingGroup', {
    'AutoScalingGroupName': name,
    'LaunchTemplate.LaunchTemplateName': cluster,
    'LaunchTemplate.Version': '1',
    'AvailabilityZones.member.1': ZONE,
    'MinSize': '0',
    'MaxSize': '3',
    'DesiredCapacity': '0',
    ...Object.fromEntries(tags),
  });
}
