import { ControlPlaneKind } from '../component';
import { KubeObject } from '../kube/object';

export const COMMAND_LINE_API = 'cluster-constructs/internal';

/** Carries a command line to the rules when there is no pod to hold it. It is never written. */
export function commandLineObject(kind: ControlPlaneKind, args: readonly string[]): KubeObject {
  return { apiVersion: COMMAND_LINE_API, kind, args };
}
