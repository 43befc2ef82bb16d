/** Names the binary that a workload runs, as `binary` or `binary@version`, for images whose name does not tell. */
export const COMPONENT_ANNOTATION = 'cluster-constructs/component';
/** A JSON or YAML list of waivers for the object that carries it. */
export const WAIVERS_ANNOTATION = 'cluster-constructs/waivers';
/** Changes with the mounted configuration, so that pods restart and read it. */
export const CONFIG_CHECKSUM_ANNOTATION = 'cluster-constructs/config-checksum';
