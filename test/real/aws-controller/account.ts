import { AwsCloudOptions, CloudControllerManagerProps, CloudProvider, TargetCluster } from '../../../src';
import { DUMMY_CREDENTIALS, NO_METADATA } from '../fixtures/dummy-aws';
import { Moto, REGION, ZONE } from '../support/moto';

export const VERSION = '1.34.3';
export const UNINITIALIZED = { key: 'node.cloudprovider.kubernetes.io/uninitialized', value: 'true', effect: 'NoSchedule' };

export interface Instance {
  /** Its private DNS name, by which the controller finds it only if it has the cluster's tag. */
  readonly nodeName: string;
  readonly providerId: string;
}

/** A cluster's network in moto. */
export class Account {
  public static async create(moto: Moto, clusterId: string): Promise<Account> {
    const vpcId = (await moto.call('ec2', 'CreateVpc', { CidrBlock: '10.1.0.0/16' }))('vpcId');
    const subnetId = (await moto.call('ec2', 'CreateSubnet', { VpcId: vpcId, CidrBlock: '10.1.0.0/24', AvailabilityZone: ZONE }))('subnetId');
    return new Account(moto, { clusterId, vpcId, subnetId });
  }

  private constructor(private readonly moto: Moto, private readonly ids: { clusterId: string; vpcId: string; subnetId: string }) {}

  public async launch(): Promise<Instance> {
    const answer = await this.moto.call('ec2', 'RunInstances', {
      'ImageId': 'ami-12345678',
      'InstanceType': 'm5.large',
      'MinCount': '1',
      'MaxCount': '1',
      'SubnetId': this.ids.subnetId,
      'TagSpecification.1.ResourceType': 'instance',
      'TagSpecification.1.Tag.1.Key': `kubernetes.io/cluster/${this.ids.clusterId}`,
      'TagSpecification.1.Tag.1.Value': 'owned',
    });
    return { nodeName: answer('privateDnsName'), providerId: `aws:///${ZONE}/${answer('instanceId')}` };
  }

  /** Props that point the controller at this account. */
  public props(options: AwsCloudOptions = {}): CloudControllerManagerProps {
    return {
      cluster: new TargetCluster({ name: 'demo', kubernetesVersion: VERSION }),
      version: `v${VERSION}`,
      cloudProvider: CloudProvider.aws({ ...this.ids, region: REGION, credentials: DUMMY_CREDENTIALS, ...options }),
      pod: { env: [NO_METADATA, { name: 'AWS_ENDPOINT_URL', value: this.moto.url }] },
    };
  }
}
