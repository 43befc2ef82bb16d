import { FlagValues } from '../../../core/flags/flag-layers';

/** What a profile lays over and under the user's flags. */
export interface ProfileLayers {
  readonly fixed: FlagValues;
  readonly defaults: FlagValues;
  readonly defaultGates: Readonly<Record<string, boolean | undefined>>;
  /** Values that serve a fixed flag's purpose too, and so may replace it. */
  readonly stricter?: FlagValues;
  /** Typed props that the profile has read, and turned into flags in its own way. */
  readonly consumes?: readonly string[];
}

export const UPSTREAM: ProfileLayers = { fixed: {}, defaults: {}, defaultGates: {} };
