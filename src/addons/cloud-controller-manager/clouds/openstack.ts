import { SecretKeyRef, secretKey } from '../../../core/credentials/secret-key';
import { IniValue, toIni } from '../../../core/ini';
import { joinParts, mountSecretKey } from '../../../core/kube/pod-parts';
import { boolean, record, required, struct, text } from '../../../core/props/shape';
import { CloudDefinition } from '../cloud';
import { iniName, iniValues, withExtraConfig } from '../extra-config';

/** Configuration of the OpenStack cloud provider. */
export interface OpenStackCloudOptions {
  /** A `clouds.yaml` with the identity endpoint and the credentials. */
  readonly cloudsFile: SecretKeyRef;
  /**
   * The entry of that file to use.
   * @default "openstack"
   */
  readonly cloudName?: string;
  /**
   * The region.
   * @default - the entry's
   */
  readonly region?: string;
  /**
   * The certificate authority of the endpoints.
   * @default - the image's
   */
  readonly caFile?: SecretKeyRef;
  /**
   * False on a cloud without Octavia.
   * @default true
   */
  readonly loadBalancers?: boolean;
  /**
   * The external network for load balancers' floating addresses.
   * @default - the provider looks for one
   */
  readonly floatingNetworkId?: string;
  /**
   * The subnet for load balancers.
   * @default - the nodes'
   */
  readonly loadBalancerSubnetId?: string;
  /**
   * The router, which `PodNetwork.cloudRoutes` needs.
   * @default - none
   */
  readonly routerId?: string;
  /**
   * Other keys, by section, such as `{ LoadBalancer: { 'lb-provider': 'ovn' } }`.
   * @default - none
   */
  readonly extraConfig?: Record<string, Record<string, string | number | boolean | string[]>>;
}

export const openstack: CloudDefinition<OpenStackCloudOptions> = {
  shape: struct<OpenStackCloudOptions>({
    cloudsFile: required(secretKey),
    cloudName: text,
    region: text,
    caFile: secretKey,
    loadBalancers: boolean,
    floatingNetworkId: text,
    loadBalancerSubnetId: text,
    routerId: text,
    extraConfig: record(iniValues, iniName),
  }),
  configFile: 'cloud.conf',
  network: { kinds: ['cloudRoutes'], allocates: false },

  setUp(options, { writesRoutes, report }) {
    if (writesRoutes && options.routerId === undefined) {
      report.error('cloud-config', { message: 'podNetwork writes routes, but cloudProvider names no router', fix: 'give routerId', subject: 'routerId' });
    }
    const clouds = mountSecretKey('openstack-clouds', 'clouds.yaml', options.cloudsFile);
    const authority = options.caFile && mountSecretKey('openstack-ca', 'ca.crt', options.caFile);
    const sections = new Map<string, Record<string, IniValue>>([
      ['Global', { 'use-clouds': true, 'clouds-file': clouds.path, 'cloud': options.cloudName ?? 'openstack', 'region': options.region, 'ca-file': authority?.path }],
      ['LoadBalancer', { 'enabled': options.loadBalancers, 'floating-network-id': options.floatingNetworkId, 'subnet-id': options.loadBalancerSubnetId }],
      ['Route', { 'router-id': options.routerId }],
    ]);
    for (const [written, values] of Object.entries(options.extraConfig ?? {})) {
      const name = [...sections.keys()].find((known) => known.toLowerCase() === written.toLowerCase()) ?? written;
      sections.set(name, withExtraConfig<IniValue>(sections.get(name) ?? {}, values, report));
    }
    return { config: toIni([...sections].map(([name, values]) => ({ name, values }))), parts: joinParts(clouds, authority) };
  },

  permissions: () => [{ group: '', resource: 'services', verbs: ['patch'], vital: [] }],

  cloudPermissions: () => ({ actions: [], roles: ['member', 'load-balancer_member'] }),
};
