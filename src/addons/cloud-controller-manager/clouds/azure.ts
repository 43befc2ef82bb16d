import { AzureCredentials, azureCredentials, mountAzureToken } from '../../../core/credentials/azure-credentials';
import { prefixed } from '../../../core/credentials/cloud-permissions';
import { KubeObject } from '../../../core/kube/object';
import { PodParts, secretVariable } from '../../../core/kube/pod-parts';
import { jsonObject, oneOf, required, struct, text } from '../../../core/props/shape';
import { within } from '../../../core/version';
import { CloudContext, CloudDefinition } from '../cloud';
import { withExtraConfig } from '../extra-config';

/** Configuration of the Azure cloud provider. */
export interface AzureCloudOptions {
  /** The subscription's id. */
  readonly subscriptionId: string;
  /** The resource group of the cluster's machines. */
  readonly resourceGroup: string;
  /** The region, such as `westeurope`. */
  readonly location: string;
  /**
   * The Azure environment.
   * @default "AzurePublicCloud"
   */
  readonly environment?: string;
  /**
   * The virtual network, which internal load balancers need.
   * @default - none
   */
  readonly vnetName?: string;
  /**
   * The virtual network's resource group.
   * @default - `resourceGroup`
   */
  readonly vnetResourceGroup?: string;
  /**
   * The nodes' subnet.
   * @default - none
   */
  readonly subnetName?: string;
  /**
   * The nodes' network security group, which load balancers need.
   * @default - none
   */
  readonly securityGroupName?: string;
  /**
   * The route table, which `PodNetwork.cloudRoutes` needs.
   * @default - none
   */
  readonly routeTableName?: string;
  /**
   * `vmss`, `vmssflex` or `standard`.
   * @default "vmss"
   */
  readonly vmType?: string;
  /**
   * `standard` or `basic`.
   * @default "standard"
   */
  readonly loadBalancerSku?: string;
  /**
   * How it signs in. Workload identity needs v1.28, and a service principal v1.32.
   * @default AzureCredentials.managedIdentity()
   */
  readonly credentials?: AzureCredentials;
  /**
   * Other keys of `azure.json`.
   * @default - none
   */
  readonly extraConfig?: Record<string, unknown>;
}

export const azure: CloudDefinition<AzureCloudOptions> = {
  shape: struct<AzureCloudOptions>({
    subscriptionId: required(text),
    resourceGroup: required(text),
    location: required(text),
    environment: text,
    vnetName: text,
    vnetResourceGroup: text,
    subnetName: text,
    securityGroupName: text,
    routeTableName: text,
    vmType: oneOf(['vmss', 'vmssflex', 'standard']),
    loadBalancerSku: oneOf(['standard', 'basic']),
    credentials: azureCredentials,
    extraConfig: jsonObject,
  }),
  configFile: 'azure.json',
  network: { kinds: ['cloudRoutes', 'overlay'], allocates: true },

  setUp({ credentials, extraConfig, environment, vmType, loadBalancerSku, ...named }, context) {
    const { keys, parts } = signIn(credentials ?? AzureCredentials.managedIdentity(), context);
    if (context.writesRoutes && named.routeTableName === undefined) {
      context.report.error('cloud-config', { message: 'podNetwork writes routes, but cloudProvider names no route table', fix: 'give routeTableName', subject: 'routeTableName' });
    }
    const typed = { cloud: environment ?? 'AzurePublicCloud', ...named, vmType: vmType ?? 'vmss', loadBalancerSku: loadBalancerSku ?? 'standard', ...keys };
    const config = Object.entries({ useInstanceMetadata: true, ...withExtraConfig<unknown>(typed, extraConfig, context.report) });
    return { config: `${JSON.stringify(Object.fromEntries(config.sort(([left], [right]) => (left < right ? -1 : 1))), undefined, 2)}\n`, parts };
  },

  defaultFlags: () => ({ controllers: ['*', '-cloud-node'] }),

  permissions: (line, release) => [
    ...(within(release, '1.28') ? [{ group: 'discovery.k8s.io', resource: 'endpointslices', verbs: ['get', 'list', 'watch'], vital: [], spare: ['get'] }] : []),
    ...(line.bool('enable-dynamic-reloading') && line.lacks('cloud-config') ? [{ group: '', resource: 'secrets', verbs: ['get', 'list', 'watch'], vital: ['get', 'list'] }] : []),
  ],

  cloudPermissions: (writesRoutes) => ({
    actions: [
      ...prefixed('Microsoft.Compute/', `
        virtualMachines/read virtualMachines/write virtualMachineScaleSets/read virtualMachineScaleSets/write
        virtualMachineScaleSets/networkInterfaces/read virtualMachineScaleSets/virtualMachines/read virtualMachineScaleSets/virtualMachines/write
        virtualMachineScaleSets/virtualMachines/instanceView/read virtualMachineScaleSets/virtualMachines/networkInterfaces/read`),
      ...prefixed('Microsoft.Network/', `
        loadBalancers/read loadBalancers/write loadBalancers/delete loadBalancers/backendAddressPools/read loadBalancers/backendAddressPools/write
        loadBalancers/backendAddressPools/join/action networkInterfaces/read networkInterfaces/write networkSecurityGroups/read
        networkSecurityGroups/write publicIPAddresses/read publicIPAddresses/write publicIPAddresses/delete publicIPAddresses/join/action
        virtualNetworks/subnets/read virtualNetworks/subnets/join/action
        ${writesRoutes ? 'routeTables/read routeTables/write routeTables/routes/read routeTables/routes/write routeTables/routes/delete' : ''}`),
    ],
    roles: ['Contributor'],
  }),
};

function signIn({ _choice: made }: AzureCredentials, { release, report }: CloudContext): { keys: KubeObject; parts?: PodParts } {
  if (made.kind === 'managedIdentity') return { keys: { useManagedIdentityExtension: true, userAssignedIdentityID: made.options.clientId } };

  // Before 1.32 the provider reads a client secret only from the file itself.
  const since = made.kind === 'workloadIdentity' ? '1.28' : '1.32';
  if (!within(release, since)) {
    report.error('prop-conflict', {
      message: `AzureCredentials.${made.kind}() needs azure-cloud-controller-manager ${since} or later, and this is ${release}`,
      fix: 'use a managed identity, or keep the whole azure.json in a Secret with CloudProvider.fromSecret()',
    });
  }
  const application = { tenantId: made.options.tenantId, aadClientId: made.options.clientId };
  if (made.kind === 'servicePrincipal') return { keys: application, parts: { env: [secretVariable('AZURE_CLIENT_SECRET', made.options.clientSecret)] } };
  const token = mountAzureToken();
  return { keys: { ...application, useFederatedWorkloadIdentityExtension: true, aadFederatedTokenFile: token.path }, parts: token };
}
