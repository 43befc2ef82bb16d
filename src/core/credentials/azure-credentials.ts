import { MountedFile, mountToken } from '../kube/pod-parts';
import { Choice, choice, required, struct, text } from '../props/shape';
import { SecretKeyRef, secretKey } from './secret-key';

/** Chooses among a virtual machine's identities. */
export interface AzureManagedIdentityOptions {
  /**
   * The client id of a user-assigned identity.
   * @default - the system-assigned identity
   */
  readonly clientId?: string;
}

/** An application or identity in Microsoft Entra. */
export interface AzureApplicationOptions {
  /** The tenant's id. */
  readonly tenantId: string;
  /** The application's client id. */
  readonly clientId: string;
}

/** An application and where its password is kept. */
export interface AzureServicePrincipalOptions extends AzureApplicationOptions {
  /** The client secret. */
  readonly clientSecret: SecretKeyRef;
}

/** How a component signs in to Azure. */
export class AzureCredentials {
  /** The node's managed identity. */
  public static managedIdentity(options: AzureManagedIdentityOptions = {}): AzureCredentials {
    return new AzureCredentials({ family: 'AzureCredentials', kind: 'managedIdentity', options });
  }

  /** An identity federated with the service account's token. It needs no webhook. */
  public static workloadIdentity(options: AzureApplicationOptions): AzureCredentials {
    return new AzureCredentials({ family: 'AzureCredentials', kind: 'workloadIdentity', options });
  }

  /** A service principal whose password is in a Secret. */
  public static servicePrincipal(options: AzureServicePrincipalOptions): AzureCredentials {
    return new AzureCredentials({ family: 'AzureCredentials', kind: 'servicePrincipal', options });
  }

  /** @internal */
  public readonly _choice:
    | Choice<'managedIdentity', AzureManagedIdentityOptions>
    | Choice<'workloadIdentity', AzureApplicationOptions>
    | Choice<'servicePrincipal', AzureServicePrincipalOptions>;

  private constructor(made: AzureCredentials['_choice']) {
    this._choice = made;
  }
}

const application = { tenantId: required(text), clientId: required(text) };

export const azureCredentials = choice('AzureCredentials', {
  managedIdentity: struct<AzureManagedIdentityOptions>({ clientId: text }),
  workloadIdentity: struct<AzureApplicationOptions>(application),
  servicePrincipal: struct<AzureServicePrincipalOptions>({ ...application, clientSecret: required(secretKey) }),
});

export function mountAzureToken(): MountedFile {
  return mountToken('azure-token', 'api://AzureADTokenExchange');
}
