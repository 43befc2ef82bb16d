import { prefixed } from '../../../core/credentials/cloud-permissions';
import { googlePodParts, googleProject, googleZone } from '../../../core/credentials/google-credentials';
import { SecretKeyRef, secretKey } from '../../../core/credentials/secret-key';
import { toIni } from '../../../core/ini';
import { boolean, list, oneOf, required, struct, text } from '../../../core/props/shape';
import { CloudDefinition } from '../cloud';
import { globalSection, iniValues } from '../extra-config';

/** Configuration of the GCE cloud provider. */
export interface GceCloudOptions {
  /** The project of the cluster's instances. */
  readonly project: string;
  /**
   * The Shared VPC's host project.
   * @default - `project`
   */
  readonly networkProject?: string;
  /**
   * The VPC network's name.
   * @default - that of the instance that runs the controller
   */
  readonly network?: string;
  /**
   * The subnetwork for internal load balancers.
   * @default - the provider looks for one
   */
  readonly subnetwork?: string;
  /**
   * The network tags that firewall rules aim at.
   * @default - each instance needs a tag that its name starts with
   */
  readonly nodeTags?: string[];
  /**
   * What the instances' names start with.
   * @default - none
   */
  readonly nodeInstancePrefix?: string;
  /**
   * Whether nodes may be in every zone of the region.
   * @default true
   */
  readonly multizone?: boolean;
  /**
   * The controller's own zone.
   * @default - asked of the instance's metadata
   */
  readonly zone?: string;
  /**
   * `IPV4`, `IPV6` or `IPV4_IPV6`.
   * @default - the provider's own
   */
  readonly stackType?: string;
  /**
   * A service account key, or a workload identity federation configuration.
   * @default - the instance's service account
   */
  readonly credentialsFile?: SecretKeyRef;
  /**
   * Other keys of the `[global]` section.
   * @default - none
   */
  readonly extraConfig?: Record<string, string | number | boolean | string[]>;
}

const OTHER_KEYS = ['regional', 'secondary-range-name', 'api-endpoint', 'container-api-endpoint', 'alpha-features'];

export const gce: CloudDefinition<GceCloudOptions> = {
  shape: struct<GceCloudOptions>({
    project: required(googleProject),
    networkProject: googleProject,
    network: text,
    subnetwork: text,
    nodeTags: list(text),
    nodeInstancePrefix: text,
    multizone: boolean,
    zone: googleZone,
    stackType: oneOf(['IPV4', 'IPV6', 'IPV4_IPV6']),
    credentialsFile: secretKey,
    extraConfig: iniValues,
  }),
  configFile: 'cloud.conf',
  network: { kinds: ['cloudRoutes', 'overlay', 'aliasRanges'], allocates: true },

  setUp: (options, { report }) => ({
    config: toIni([globalSection('global', {
      'project-id': options.project,
      'network-project-id': options.networkProject,
      'network-name': options.network,
      'subnetwork-name': options.subnetwork,
      'node-tags': options.nodeTags,
      'node-instance-prefix': options.nodeInstancePrefix,
      'multizone': options.multizone ?? true,
      'local-zone': options.zone,
      'stack-type': options.stackType,
      // Without this the provider ignores GOOGLE_APPLICATION_CREDENTIALS.
      'token-url': options.credentialsFile && 'nil',
    }, options.extraConfig, OTHER_KEYS, report)]),
    parts: googlePodParts(options.credentialsFile),
  }),

  defaultFlags: (clusterName, allocates) => ({
    // The name goes into the names of routes, which take no dots.
    'cluster-name': clusterName.replace(/\./g, '-'),
    'controllers': allocates ? undefined : ['*', '-nodeipam'],
  }),

  permissions: (line) => [
    { group: '', resource: 'configmaps', verbs: ['get', 'list', 'watch', 'create'], vital: [], scope: { purpose: 'cluster-id', namespace: 'kube-system' } },
    ...(line.bool('allocate-node-cidrs') ? ['networks', 'gkenetworkparamsets'] : []).map((resource) => ({
      group: 'networking.gke.io',
      resource,
      verbs: ['list', 'watch'],
      ...(line.bool('enable-multi-networking') ? { vital: ['list'] } : { vital: [], spare: ['list', 'watch'] }),
    })),
  ],

  cloudPermissions: (writesRoutes) => ({
    actions: prefixed('compute.', `
      addresses.create addresses.createInternal addresses.delete addresses.deleteInternal addresses.get addresses.list addresses.use
      addresses.useInternal firewalls.create firewalls.delete firewalls.get firewalls.update forwardingRules.create forwardingRules.delete
      forwardingRules.get globalOperations.get healthChecks.create healthChecks.delete healthChecks.get healthChecks.update
      healthChecks.useReadOnly httpHealthChecks.create httpHealthChecks.delete httpHealthChecks.get httpHealthChecks.update
      httpHealthChecks.useReadOnly instanceGroups.create instanceGroups.delete instanceGroups.get instanceGroups.list instanceGroups.update
      instanceGroups.use instances.get instances.list instances.use networks.get networks.updatePolicy networks.use
      regionBackendServices.create regionBackendServices.delete regionBackendServices.get regionBackendServices.update
      regionBackendServices.use regionOperations.get subnetworks.get subnetworks.use targetPools.addInstance targetPools.create
      targetPools.delete targetPools.get targetPools.removeInstance targetPools.use zoneOperations.get zones.list
      ${writesRoutes ? 'routes.create routes.delete routes.list' : ''}`),
    roles: ['roles/compute.loadBalancerAdmin', 'roles/compute.networkAdmin', 'roles/compute.securityAdmin', 'roles/compute.viewer'],
  }),
};
