import { PodOptions } from './pod-options';
import { TargetCluster } from '../target-cluster';

/** Flags that apply to some releases only, so that one configuration serves a mixed fleet. */
export interface VersionedFlags {
  /**
   * The first version that gets the flags, such as `1.33` or `1.33.2`. It is compared with the release that runs.
   * @default - no lower bound
   */
  readonly minVersion?: string;
  /**
   * The last version that gets the flags. `1.32` includes all of its patches.
   * @default - no upper bound
   */
  readonly maxVersion?: string;
  /** The flags, as in `flags`. */
  readonly flags: Record<string, string | number | boolean | string[]>;
}

/** One operation of a JSON Patch (RFC 6902). */
export interface PatchOperation {
  /** `add`, `remove`, `replace`, `move`, `copy` or `test`. */
  readonly op: string;
  /** A JSON pointer, such as `/spec/minReadySeconds`. */
  readonly path: string;
  /**
   * The value to add, replace with or test for.
   * @default - none
   */
  readonly value?: unknown;
  /**
   * The pointer to move or copy from.
   * @default - none
   */
  readonly from?: string;
}

/** A change to rendered objects. The rules see the result. */
export interface ObjectPatch {
  /** The kind of the objects to change. */
  readonly kind: string;
  /**
   * The name of the object to change.
   * @default - every object of that kind
   */
  readonly name?: string;
  /** The operations, applied in order. */
  readonly operations: PatchOperation[];
}

/** Excuses a finding. One that excuses nothing is reported. */
export interface Waiver {
  /** The rule's id, such as `version-skew`. */
  readonly rule: string;
  /**
   * The flag, gate, image or resource that the finding names.
   * @default - every finding of the rule
   */
  readonly subject?: string;
  /** Why the finding is acceptable. It is written into the output. */
  readonly reason: string;
}

/** What every construct that writes objects takes. */
export interface CheckedProps {
  /**
   * JSON patches, applied before the rules run.
   * @default - none
   */
  readonly patches?: ObjectPatch[];
  /**
   * Findings to accept.
   * @default - none
   */
  readonly waivers?: Waiver[];
}

/** What every construct that runs a binary takes. */
export interface ComponentProps extends CheckedProps {
  /** The cluster that the component serves, which need not be where it runs. */
  readonly cluster: TargetCluster;
  /**
   * A release of the component, such as `v1.33.4`. It holds image, command, flags and RBAC together.
   * @default - the release that `image` names, or else the catalog's for the cluster's minor
   */
  readonly version?: string;
  /**
   * A whole image reference, used as given: the cluster's mirror does not apply.
   * @default - the release's image, with its digest where one is known
   */
  readonly image?: string;
  /**
   * Any flag, by its name without dashes. It may replace one of our defaults, but not a typed prop.
   * @default - none
   */
  readonly flags?: Record<string, string | number | boolean | string[]>;
  /**
   * Flags for some releases only.
   * @default - none
   */
  readonly versionedFlags?: VersionedFlags[];
  /**
   * Names of our default flags to leave out.
   * @default - none
   */
  readonly omitFlags?: string[];
  /**
   * Verbosity (`--v`).
   * @default - the binary's own
   */
  readonly logLevel?: number;
}

/** What every construct that runs as a workload takes. */
export interface AddonProps extends ComponentProps {
  /**
   * Names, placement and everything else about the pods.
   * @default - what the component needs to start
   */
  readonly pod?: PodOptions;
}
