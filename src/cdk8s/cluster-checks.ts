import { ApiObject } from 'cdk8s';
import { Construct, IConstruct } from 'constructs';
import { ForeignPlace } from '../check/check-members';
import { isRecord, KubeObject, listAt } from '../core/kube/object';
import { makePlan } from '../core/plan';
import { Waiver } from '../core/props/addon-props';
import { required, struct } from '../core/props/shape';
import { TargetCluster, targetCluster } from '../core/target-cluster';
import { waiverList } from '../core/waivers';
import { AppChecks } from './app-checks';
import { PlannedApiObject } from './planned-api-object';

/** Props of the checks on a scope. */
export interface ClusterChecksProps {
  /** The cluster that the scope's objects serve. */
  readonly cluster: TargetCluster;
  /**
   * Findings to accept.
   * @default - none
   */
  readonly waivers?: Waiver[];
}

const shape = struct<ClusterChecksProps>({ cluster: required(targetCluster), waivers: waiverList });

/** Judges the Helm, Include and hand-written objects in its scope by the same rules. Where scopes nest, the nearest one's cluster holds. */
export class ClusterChecks extends Construct {
  public constructor(scope: Construct, id: string, props: ClusterChecksProps) {
    super(scope, id);
    const { rendered, findings, waivers } = makePlan(shape, props, ({ cluster }) => ({ cluster, objects: [], outputs: undefined }));
    AppChecks.of(this).register({
      construct: this,
      cluster: rendered?.cluster,
      member: () => {
        const claimed = new Map((rendered ? claimedIn(scope) : []).flatMap((source) => unpacked(source.toJson()).map((object) => [object, source] as const)));
        return { objects: [...claimed.keys()], findings, waivers, foreign: (object) => placeOf(claimed.get(object)) };
      },
    });
  }
}

function claimedIn(scope: IConstruct): ApiObject[] {
  // Ours serve the cluster that their construct names. cdk8s overrides instanceof, so that any ApiObject would pass for one.
  const own = ApiObject.isApiObject(scope) && !PlannedApiObject.prototype.isPrototypeOf(scope) ? [scope] : [];
  return [...own, ...scope.node.children.filter((child) => !child.node.children.some((inner) => inner instanceof ClusterChecks)).flatMap(claimedIn)];
}

/** `Include` keeps what `kubectl get` wrote as one object. */
function unpacked(object: unknown): KubeObject[] {
  if (!isRecord(object)) return [];
  return object.kind === 'List' ? listAt(object, 'items').flatMap(unpacked) : [object];
}

/** A chart keeps the order of creation, except for what has a dependency. */
function placeOf(object: ApiObject | undefined): ForeignPlace {
  return { file: object?.chart, reordered: object?.node.scopes.some((scope) => scope.node.dependencies.length > 0) };
}
