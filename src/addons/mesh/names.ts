import { MeshChannel } from './props';

export const MESH_GROUP = 'mesh.cloud.google.com';
export const REVISIONS = `controlplanerevisions.${MESH_GROUP}`;
export const MESH_NAMESPACE = 'istio-system';
export const MESH_API = 'mesh.googleapis.com';
export const MESH_FEATURE = 'servicemesh';
export const GATE_COMPONENT = 'mesh-gate';

export function revisionName(channel: string): string {
  return channel === MeshChannel.REGULAR ? 'asm-managed' : `asm-managed-${channel}`;
}

/** Google reports most faults only here. */
export function explainCommand(fleetProject: string): string {
  return `gcloud container fleet mesh describe --project ${fleetProject}`;
}
