import { AzureCredentials, azureCredentials, mountAzureToken } from '../../../core/credentials/azure-credentials';
import { prefixed } from '../../../core/credentials/cloud-permissions';
import { joinParts, PodParts, secretVariable, variables } from '../../../core/kube/pod-parts';
import { Choice, choice, list, matching, record, required, struct, text } from '../../../core/props/shape';
import { within } from '../../../core/version';
import { CloudContext, CloudDefinition, discoveryPairs, straySpaceFault } from '../cloud';
import { kopsGroupName } from '../kops-names';
import { kopsFields, KopsNodeGroupOptions, NamedNodeGroupOptions, sizeFields } from '../node-group';

/** A virtual machine scale set. */
export class AzureNodeGroup {
  /** By its name in the provider's resource group. */
  public static fromName(options: NamedNodeGroupOptions): AzureNodeGroup {
    return new AzureNodeGroup({ family: 'AzureNodeGroup', kind: 'fromName', options });
  }

  /** The scale set that kops makes for an instance group. */
  public static fromKops(options: KopsNodeGroupOptions): AzureNodeGroup {
    return new AzureNodeGroup({ family: 'AzureNodeGroup', kind: 'fromKops', options });
  }

  /** @internal */
  public readonly _choice: Choice<'fromName' | 'fromKops', NamedNodeGroupOptions>;

  private constructor(made: AzureNodeGroup['_choice']) {
    this._choice = made;
  }
}

/** Finds scale sets. Each needs the tags `min` and `max`, which give its sizes. */
export interface AzureAutoDiscovery {
  /**
   * Tags that a scale set must all have.
   * @default - `cluster-autoscaler-enabled=true` and `cluster-autoscaler-name=CLUSTER`
   */
  readonly tags?: Record<string, string>;
}

/** The autoscaler on Azure. */
export interface AzureAutoscalerOptions {
  /** The subscription's id. */
  readonly subscriptionId: string;
  /** The resource group of the scale sets. */
  readonly resourceGroup: string;
  /**
   * The Azure environment.
   * @default - the public cloud
   */
  readonly environment?: string;
  /**
   * Scale sets to scale.
   * @default - only those that are discovered
   */
  readonly nodeGroups?: AzureNodeGroup[];
  /**
   * Scale sets to discover.
   * @default - none
   */
  readonly autoDiscovery?: AzureAutoDiscovery;
  /**
   * How it signs in. Workload identity needs 1.27.
   * @default AzureCredentials.managedIdentity()
   */
  readonly credentials?: AzureCredentials;
}

const NAME = /^[A-Za-z0-9](?:[\w.-]{0,62}\w)?$/;
const TAG_PART = /^[^,=:\p{Cc}]+$/u;
const tagPart = matching(TAG_PART, 'text without ",", "=" or ":"');

export const azure: CloudDefinition<AzureAutoscalerOptions> = {
  shape: struct<AzureAutoscalerOptions>({
    subscriptionId: required(text),
    resourceGroup: required(text),
    environment: text,
    nodeGroups: list(choice('AzureNodeGroup', {
      fromName: struct<NamedNodeGroupOptions>({ ...sizeFields, name: required(matching(NAME, 'a scale set name of up to 64 letters, digits, "_", "." and "-"')) }),
      fromKops: struct(kopsFields),
    })),
    autoDiscovery: struct<AzureAutoDiscovery>({ tags: record(tagPart, tagPart) }),
    credentials: azureCredentials,
  }),

  setUp({ subscriptionId, resourceGroup, environment, nodeGroups = [], autoDiscovery, credentials }, context) {
    const { clusterName, report } = context;
    if (autoDiscovery && !autoDiscovery.tags) tagPart(clusterName, 'cluster.name', report);
    const tags = autoDiscovery?.tags ?? { 'cluster-autoscaler-enabled': 'true', 'cluster-autoscaler-name': clusterName };
    return {
      groups: nodeGroups.map(({ _choice: { kind, options } }) => {
        const name = kind === 'fromKops' ? kopsGroupName(options.name, clusterName) : options.name;
        return { ...options, name, id: name, alias: options.name };
      }),
      discovery: autoDiscovery && [`label:${Object.entries(tags).map((pair) => pair.join('=')).join(',')}`],
      parts: joinParts(
        { env: variables({ ARM_SUBSCRIPTION_ID: subscriptionId, ARM_RESOURCE_GROUP: resourceGroup, ARM_VM_TYPE: 'vmss', ARM_CLOUD: environment }) },
        signIn(credentials ?? AzureCredentials.managedIdentity(), context),
      ),
    };
  },

  idPattern: (name) => `(?i)^${name}$`,

  groupFault(id, release) {
    const takesPools = within(release, '1.30.5', '1.31') || within(release, '1.31.3', '1.32') || within(release, '1.32.2');
    if (NAME.test(takesPools ? id.replace(/\/\w+$/, '') : id)) return undefined;
    const why = id.includes(':') ? 'has a suffix that only forks understand; here it becomes part of the name' : 'cannot be the name of a scale set';
    return { why, fix: 'write MIN:MAX:NAME, with a name of up to 64 letters, digits, "_", "." and "-"' };
  },

  discoveryFault(spec) {
    const pairs = discoveryPairs(spec, 'label');
    if (!pairs || pairs.flat().includes('')) return { why: 'is not in the form that Azure takes', fix: 'write label:KEY=VALUE,KEY=VALUE' };
    return straySpaceFault(pairs.map(([key]) => key));
  },

  cloudPermissions: () => ({
    actions: prefixed('Microsoft.Compute/', `
      skus/read virtualMachineScaleSets/delete/action virtualMachineScaleSets/read virtualMachineScaleSets/virtualMachines/read
      virtualMachineScaleSets/write virtualMachines/read`),
    roles: ['Contributor'],
  }),
};

function signIn({ _choice: made }: AzureCredentials, { release, report }: CloudContext): PodParts {
  if (made.kind === 'managedIdentity') {
    return { env: variables({ ARM_USE_MANAGED_IDENTITY_EXTENSION: 'true', ARM_USER_ASSIGNED_IDENTITY_ID: made.options.clientId }) };
  }
  const { tenantId, clientId } = made.options;
  if (made.kind === 'servicePrincipal') {
    return { env: [...variables({ ARM_TENANT_ID: tenantId, ARM_CLIENT_ID: clientId }), secretVariable('ARM_CLIENT_SECRET', made.options.clientSecret)] };
  }
  if (!within(release, '1.27')) {
    const message = `AzureCredentials.workloadIdentity() needs cluster-autoscaler 1.27 or later, and this is ${release}`;
    report.error('prop-conflict', { message, fix: 'use a managed identity or a service principal' });
  }
  const token = mountAzureToken();
  return joinParts(token, {
    env: variables({
      ARM_USE_WORKLOAD_IDENTITY_EXTENSION: 'true',
      AZURE_TENANT_ID: tenantId,
      AZURE_CLIENT_ID: clientId,
      AZURE_FEDERATED_TOKEN_FILE: token.path,
    }),
  });
}
