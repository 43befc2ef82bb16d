import { FlagValues } from '../../core/flags/flag-layers';
import { Choice, choice, list, noOptions, required, struct, text } from '../../core/props/shape';
import { Report } from '../../core/report';
import { listOf } from '../../core/wording';

/** The cluster's address ranges. */
export interface PodNetworkOptions {
  /** The pod range, or one of each family for dual stack. */
  readonly podCidrs: string[];
}

/** Who gives each node its pod range, and who makes those ranges reachable. */
export class PodNetwork {
  /** The cloud controller manager does neither: the CNI plugin, or kube-controller-manager, does. */
  public static unmanaged(): PodNetwork {
    return new PodNetwork({ family: 'PodNetwork', kind: 'unmanaged', options: undefined });
  }

  /** It writes a cloud route for each node. On GCE and Azure it allocates the ranges too; on AWS and OpenStack kube-controller-manager does. */
  public static cloudRoutes(options: PodNetworkOptions): PodNetwork {
    return new PodNetwork({ family: 'PodNetwork', kind: 'cloudRoutes', options });
  }

  /** It allocates the ranges, and the CNI plugin carries the traffic. GCE and Azure only. */
  public static overlay(options: PodNetworkOptions): PodNetwork {
    return new PodNetwork({ family: 'PodNetwork', kind: 'overlay', options });
  }

  /** Each node's range is its instance's alias IP range, which needs no routes. GCE only. */
  public static aliasRanges(options: PodNetworkOptions): PodNetwork {
    return new PodNetwork({ family: 'PodNetwork', kind: 'aliasRanges', options });
  }

  /** @internal */
  public readonly _choice: Choice<'unmanaged', undefined> | Choice<'cloudRoutes' | 'overlay' | 'aliasRanges', PodNetworkOptions>;

  private constructor(made: PodNetwork['_choice']) {
    this._choice = made;
  }
}

export type NetworkKind = PodNetwork['_choice']['kind'];

/** What a cloud's controller can do about the pod network. */
export interface NetworkAbilities {
  readonly kinds: readonly NetworkKind[];
  readonly allocates: boolean;
}

const ranges = struct<PodNetworkOptions>({ podCidrs: required(list(text, 1)) });
export const podNetwork = choice('PodNetwork', { unmanaged: noOptions, cloudRoutes: ranges, overlay: ranges, aliasRanges: ranges });

export function networkFlags(network: PodNetwork | undefined, cloud: string, abilities: NetworkAbilities, report: Report): FlagValues {
  const { kind, options } = (network ?? PodNetwork.unmanaged())._choice;
  if (kind !== 'unmanaged' && !abilities.kinds.includes(kind)) {
    report.error('prop-conflict', {
      message: `podNetwork is PodNetwork.${kind}(), which the ${cloud} cloud controller manager cannot do`,
      fix: `use ${listOf(['unmanaged', ...abilities.kinds].map((name) => `PodNetwork.${name}()`), 'or')}`,
    });
  }
  return {
    'allocate-node-cidrs': abilities.allocates && kind !== 'unmanaged',
    'configure-cloud-routes': kind === 'cloudRoutes',
    'cidr-allocator-type': kind === 'aliasRanges' ? 'CloudAllocator' : undefined,
    'cluster-cidr': options?.podCidrs.join(','),
  };
}
