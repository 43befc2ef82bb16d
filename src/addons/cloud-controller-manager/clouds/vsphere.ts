import { nonEmpty, withoutUnset } from '../../../core/kube/object';
import { objectName } from '../../../core/props/names';
import { boolean, integer, jsonObject, list, required, struct, text } from '../../../core/props/shape';
import { within } from '../../../core/version';
import { toYaml } from '../../../core/yaml';
import { CloudDefinition } from '../cloud';
import { withExtraConfig } from '../extra-config';

/** One vCenter. */
export interface VCenter {
  /** Its host name or address. */
  readonly server: string;
  /** The datacenters that hold the cluster's machines. */
  readonly datacenters: string[];
  /**
   * Its port.
   * @default 443
   */
  readonly port?: number;
  /**
   * The thumbprint of its certificate.
   * @default - the certificate must be signed by an authority that the image trusts
   */
  readonly thumbprint?: string;
  /**
   * Accept any certificate.
   * @default false
   */
  readonly insecure?: boolean;
}

/** Configuration of the vSphere cloud provider. */
export interface VSphereCloudOptions {
  /** The vCenters. */
  readonly vcenters: VCenter[];
  /** A Secret in the component's namespace, with the keys `SERVER.username` and `SERVER.password` for each vCenter. */
  readonly credentialsSecretName: string;
  /**
   * The tag category that gives a node its region.
   * @default - none
   */
  readonly regionCategory?: string;
  /**
   * The tag category that gives a node its zone.
   * @default - none
   */
  readonly zoneCategory?: string;
  /**
   * Other top-level keys, such as `nodes`.
   * @default - none
   */
  readonly extraConfig?: Record<string, unknown>;
}

const READ_SECRETS = { group: '', resource: 'secrets', verbs: ['get', 'list', 'watch'], vital: ['list'] };

export const vsphere: CloudDefinition<VSphereCloudOptions> = {
  shape: struct<VSphereCloudOptions>({
    vcenters: required(list(struct<VCenter>({
      server: required(text), datacenters: required(list(text, 1)), port: integer(1, 65535), thumbprint: text, insecure: boolean,
    }), 1)),
    credentialsSecretName: required(objectName),
    regionCategory: text,
    zoneCategory: text,
    extraConfig: jsonObject,
  }),
  configFile: 'vsphere.conf',
  network: { kinds: [], allocates: false },
  unseenConfigPermissions: [READ_SECRETS],

  setUp(options, { namespace, release, report }) {
    const vcenter = Object.fromEntries(options.vcenters.map(({ server, datacenters, port, thumbprint, insecure }) =>
      [server, { server, datacenters, port, thumbprint, insecureFlag: insecure }]));
    if (Object.keys(vcenter).length < options.vcenters.length) {
      report.error('prop-conflict', { message: 'cloudProvider.vcenters names one server twice', fix: 'list all its datacenters in one entry' });
    }
    const typed = {
      global: { port: 443, secretName: options.credentialsSecretName, secretNamespace: namespace },
      vcenter,
      labels: nonEmpty(withoutUnset({ region: options.regionCategory, zone: options.zoneCategory })),
    };
    // Earlier releases watch the Secrets of every namespace.
    const scope = within(release, '1.32.3', '1.33.0') || within(release, '1.33.1') ? { purpose: 'credentials', namespace } : undefined;
    return {
      config: toYaml(withoutUnset(withExtraConfig<unknown>(typed, options.extraConfig, report))),
      permissions: [{ ...READ_SECRETS, scope }],
    };
  },

  cloudPermissions: () => ({ actions: ['System.Anonymous', 'System.Read', 'System.View'], roles: ['Read-only'] }),
};
