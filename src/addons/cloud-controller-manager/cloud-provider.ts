import { SecretKeyRef, secretKey } from '../../core/credentials/secret-key';
import { Choice, choice, matching, oneOf, required, struct } from '../../core/props/shape';
import { CloudDefinition } from './cloud';
import { aws, AwsCloudOptions } from './clouds/aws';
import { azure, AzureCloudOptions } from './clouds/azure';
import { gce, GceCloudOptions } from './clouds/gce';
import { openstack, OpenStackCloudOptions } from './clouds/openstack';
import { vsphere, VSphereCloudOptions } from './clouds/vsphere';

/** A cloud that has a cloud controller manager in the catalog. */
export enum Cloud {
  /** Google Compute Engine. */
  GCE = 'gce',
  /** Amazon Web Services. */
  AWS = 'aws',
  /** Microsoft Azure. */
  AZURE = 'azure',
  /** OpenStack. */
  OPENSTACK = 'openstack',
  /** VMware vSphere. */
  VSPHERE = 'vsphere',
}

/** The cloud that a cloud controller manager talks to, and its configuration. */
export class CloudProvider {
  /** Google Compute Engine. */
  public static gce(options: GceCloudOptions): CloudProvider {
    return new CloudProvider({ family: 'CloudProvider', kind: 'gce', options });
  }

  /** Amazon Web Services. */
  public static aws(options: AwsCloudOptions = {}): CloudProvider {
    return new CloudProvider({ family: 'CloudProvider', kind: 'aws', options });
  }

  /** Microsoft Azure, with its node manager. */
  public static azure(options: AzureCloudOptions): CloudProvider {
    return new CloudProvider({ family: 'CloudProvider', kind: 'azure', options });
  }

  /** OpenStack. */
  public static openstack(options: OpenStackCloudOptions): CloudProvider {
    return new CloudProvider({ family: 'CloudProvider', kind: 'openstack', options });
  }

  /** VMware vSphere. */
  public static vsphere(options: VSphereCloudOptions): CloudProvider {
    return new CloudProvider({ family: 'CloudProvider', kind: 'vsphere', options });
  }

  /** A configuration file that is in a Secret already. Its contents are not checked. */
  public static fromSecret(cloud: Cloud, secret: SecretKeyRef): CloudProvider {
    return new CloudProvider({ family: 'CloudProvider', kind: 'fromSecret', options: { cloud, secret } });
  }

  /** A configuration file that the installer puts on each control-plane node, such as `/etc/kubernetes/azure.json`. Its contents are not checked. */
  public static fromHostPath(cloud: Cloud, path: string): CloudProvider {
    return new CloudProvider({ family: 'CloudProvider', kind: 'fromHostPath', options: { cloud, path } });
  }

  /** @internal */
  public readonly _choice: Choice<`${Cloud}`> | Choice<'fromSecret', { cloud: Cloud; secret: SecretKeyRef }> | Choice<'fromHostPath', { cloud: Cloud; path: string }>;

  private constructor(made: CloudProvider['_choice']) {
    this._choice = made;
  }
}

export const CLOUDS: Readonly<Record<`${Cloud}`, CloudDefinition<unknown>>> = { gce, aws, azure, openstack, vsphere };

const cloud = required(oneOf(Object.keys(CLOUDS)));

export const cloudProvider = choice('CloudProvider', {
  ...Object.fromEntries(Object.entries(CLOUDS).map(([name, { shape }]) => [name, shape])),
  fromSecret: struct({ cloud, secret: required(secretKey) }),
  fromHostPath: struct({ cloud, path: required(matching(/^(\/[^/\p{Cc}]+)+$/u, 'an absolute path to a file')) }),
});

export function cloudOf({ _choice: made }: CloudProvider): `${Cloud}` {
  return made.kind === 'fromSecret' || made.kind === 'fromHostPath' ? made.options.cloud : made.kind;
}
