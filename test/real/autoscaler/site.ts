import { ClusterAutoscalerProps } from '../../../src';
import { Manifest } from '../support/kubectl';

/** Node groups at size zero that only one autoscaler is told of, so that many can share a control plane. */
export interface Site {
  /** What points the autoscaler at them. */
  readonly props: Pick<ClusterAutoscalerProps, 'cloudProvider' | 'flags' | 'pod'>;
  /** The user's own objects. */
  readonly objects: readonly Manifest[];
  hasGrown(group?: string): Promise<boolean>;
}
