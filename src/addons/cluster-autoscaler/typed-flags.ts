import { TypedFlags } from '../../core/flags/flag-layers';
import { boolean, duration, number } from '../../core/props/shape';
import { ClusterAutoscalerProps } from './props';

/** The props that are one flag each, of the same name. The flag rules judge their values. */
export const flagFields = {
  scanInterval: duration,
  scaleDownEnabled: boolean,
  scaleDownUnneededTime: duration,
  scaleDownUnreadyTime: duration,
  scaleDownDelayAfterAdd: duration,
  scaleDownDelayAfterDelete: duration,
  scaleDownDelayAfterFailure: duration,
  scaleDownUtilizationThreshold: number,
  maxNodeProvisionTime: duration,
  newPodScaleUpDelay: duration,
  balanceSimilarNodeGroups: boolean,
  skipNodesWithLocalStorage: boolean,
  skipNodesWithSystemPods: boolean,
};

export function typedFlags(props: ClusterAutoscalerProps): TypedFlags {
  const given = (Object.keys(flagFields) as (keyof typeof flagFields)[]).filter((prop) => props[prop] !== undefined);
  return {
    ...Object.fromEntries(given.map((prop) => [prop, { [prop.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)]: props[prop] }])),
    expanders: { expander: props.expanders?.join(',') },
    port: { address: props.port === undefined ? undefined : `:${props.port}` },
  };
}
