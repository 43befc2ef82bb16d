import { CheckedProps, Waiver } from '../../core/props/addon-props';
import { Toleration } from '../../core/props/pod-options';
import { Choice } from '../../core/props/shape';
import { TargetCluster } from '../../core/target-cluster';

/** A release channel of the managed mesh. It follows the cluster's GKE channel and cannot change later. */
export enum MeshChannel {
  /** For clusters on GKE's rapid channel. */
  RAPID = 'rapid',
  /** For clusters on GKE's regular channel, or on none. */
  REGULAR = 'regular',
  /** For clusters on GKE's stable channel. */
  STABLE = 'stable',
}

/** Who writes a cluster's ControlPlaneRevision. Google does not support moving from manual to automatic. */
export class MeshManagement {
  /** Google does. This is the supported path. */
  public static automatic(): MeshManagement {
    return new MeshManagement({ family: 'MeshManagement', kind: 'automatic', options: undefined });
  }

  /** We do. This is the legacy path. */
  public static manual(channel: MeshChannel): MeshManagement {
    return new MeshManagement({ family: 'MeshManagement', kind: 'manual', options: channel });
  }

  /** @internal */
  public readonly _choice: Choice<'automatic', undefined> | Choice<'manual', MeshChannel>;

  private constructor(made: MeshManagement['_choice']) {
    this._choice = made;
  }
}

/** What both hosts take for a fleet. */
export interface MeshFleetOptions {
  /** The id of the fleet's host project. */
  readonly project: string;
  /**
   * That project's number, as a string. Clusters of other projects and the `mesh_id` label need it.
   * @default - none
   */
  readonly projectNumber?: string;
  /**
   * Write neither the API nor the mesh feature, since another stack owns them. A fleet has one mesh feature.
   * @default false
   */
  readonly existingFeature?: boolean;
  /**
   * Findings to accept.
   * @default - none
   */
  readonly waivers?: Waiver[];
}

/** What the GKE cluster is set to, so that the mesh's prerequisites can be checked. */
export interface GkeClusterSettings {
  /**
   * The cluster's Workload Identity pool, `PROJECT.svc.id.goog`.
   * @default - Workload Identity is off, which is an error
   */
  readonly workloadPool?: string;
  /**
   * Each node pool's workload metadata mode, which must be `GKE_METADATA`.
   * @default - not checked
   */
  readonly nodePoolMetadataModes?: string[];
  /**
   * The GKE release channel, such as `REGULAR`.
   * @default - not checked
   */
  readonly releaseChannel?: string;
  /**
   * The value of the cluster's `mesh_id` label.
   * @default - not checked
   */
  readonly meshIdLabel?: string;
}

/** What every membership takes. */
export interface MembershipOptions {
  /** The GKE cluster. Workload Identity must be on for it and for its node pools. */
  readonly cluster: TargetCluster;
  /**
   * Who writes the revision.
   * @default MeshManagement.automatic()
   */
  readonly management?: MeshManagement;
  /**
   * The cluster's project, only if it is not the fleet's.
   * @default - the fleet's
   */
  readonly clusterProject?: string;
  /**
   * The host project of the cluster's Shared VPC, only if it is not the fleet's.
   * @default - none
   */
  readonly networkProject?: string;
  /**
   * The cluster's settings.
   * @default - Workload Identity is taken on trust
   */
  readonly clusterSettings?: GkeClusterSettings;
  /**
   * Findings to accept.
   * @default - none
   */
  readonly waivers?: Waiver[];
}

/** A cluster that is to join the fleet. */
export interface NewMembershipOptions extends MembershipOptions {
  /** The cluster's region or zone. */
  readonly clusterLocation: string;
  /**
   * The membership's id.
   * @default - the id that is given to `register`
   */
  readonly membershipId?: string;
  /**
   * `global`, or the cluster's region.
   * @default "global"
   */
  readonly membershipLocation?: string;
}

/** A cluster that is in the fleet already, through Terraform or its own `fleet` setting. */
export interface ExistingMembershipOptions extends MembershipOptions {
  /** The membership's id. */
  readonly membershipId: string;
  /** `global` or a region. A cluster that registered itself has its region, so this is never guessed. */
  readonly membershipLocation: string;
}

/** A cluster whose membership and mesh feature membership are both managed elsewhere. */
export interface MeshMembershipAttributes {
  /** The GKE cluster. */
  readonly cluster: TargetCluster;
  /** The id of the fleet's host project. */
  readonly fleetProject: string;
  /**
   * What the feature membership is set to.
   * @default MeshManagement.automatic()
   */
  readonly management?: MeshManagement;
}

/** The Job that waits for Google. */
export interface MeshGateOptions {
  /**
   * False to write no Job. The waiting is then yours to do.
   * @default true
   */
  readonly enabled?: boolean;
  /**
   * An image with `kubectl` 1.33 or later on its path, used as given.
   * @default - the official image for the cluster's minor, with its digest, through the cluster's mirror
   */
  readonly image?: string;
  /**
   * A namespace of its own, which is created.
   * @default "mesh-gate"
   */
  readonly namespace?: string;
  /**
   * How long Google may take to install the ControlPlaneRevision definition.
   * @default 1200
   */
  readonly definitionTimeoutSeconds?: number;
  /**
   * How long the revision may then take to be `Reconciled`.
   * @default 1800
   */
  readonly readyTimeoutSeconds?: number;
  /**
   * Labels that its node must have.
   * @default - any Linux node
   */
  readonly nodeSelector?: Record<string, string>;
  /**
   * Taints that it accepts.
   * @default - none
   */
  readonly tolerations?: Toleration[];
  /**
   * Names of the Secrets that hold registry credentials.
   * @default - none
   */
  readonly imagePullSecrets?: string[];
}

/** What both hosts take for a revision, besides its membership. */
export interface MeshRevisionOptions extends CheckedProps {
  /**
   * Namespaces to label for sidecar injection. A missing one is created. Pulumi, Argo CD and Flux never delete one; `kubectl delete` does.
   * @default - none
   */
  readonly injectNamespaces?: string[];
  /**
   * The Job that waits for Google.
   * @default - on
   */
  readonly gate?: MeshGateOptions;
}
