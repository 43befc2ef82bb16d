import { createRequire } from 'node:module';
import { ApiObject, ApiObjectProps } from 'cdk8s';
import { Construct } from 'constructs';
import { isRecord, KubeObject } from '../core/kube/object';
import { lazy } from '../core/lazy';
import { oncePerSynthesis } from './synthesis';

/** Text that cdk8s writes without quotes and that kubectl then reads as a number, such as `0o755` or `0X1F`. */
const READS_AS_NUMBER = /^[-+]?(?:0_*[oOXB][\da-fA-F_]+|[\d_.]+[eE][-+]?\d*_[\d_]*)$/;

/** The YAML library inside cdk8s, which writes a node of its own as it is told. */
const writer = lazy(() => createRequire(require.resolve('cdk8s'))('yaml') as { Scalar: new (value: string) => object });

const CLUSTER_SCOPED = ['ClusterRole', 'ClusterRoleBinding', 'Namespace'];

export class PlannedApiObject extends ApiObject {
  private readonly clusterScoped: boolean;
  /** The object after cdk8s' own patches, with plain strings. */
  public readonly final: () => KubeObject;

  public constructor(scope: Construct, id: string, object: KubeObject) {
    super(scope, id, object as unknown as ApiObjectProps);
    this.clusterScoped = CLUSTER_SCOPED.includes(String(object.kind));
    this.final = oncePerSynthesis(this, () => this.resolve());
  }

  public toJson(): unknown {
    const object = this.final();
    return holdsNumberLike(object) ? keepAsText(object) : object;
  }

  private resolve(): KubeObject {
    const object = super.toJson() as KubeObject;
    // A chart stamps its namespace on everything.
    if (this.clusterScoped && isRecord(object.metadata)) delete object.metadata.namespace;
    return object;
  }
}

function holdsNumberLike(value: unknown): boolean {
  if (typeof value === 'string') return READS_AS_NUMBER.test(value);
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsNumberLike);
}

function keepAsText(value: unknown): unknown {
  if (typeof value === 'string') return READS_AS_NUMBER.test(value) ? Object.assign(new (writer().Scalar)(value), { type: 'QUOTE_DOUBLE' }) : value;
  if (Array.isArray(value)) return value.map(keepAsText);
  return isRecord(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, keepAsText(item)])) : value;
}
