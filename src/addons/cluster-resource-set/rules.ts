import { Bundle } from '../../core/kube/bundle';
import { describeObject, KubeObject, listAt, locate, namespaceOf, recordAt, textAt } from '../../core/kube/object';
import { Report } from '../../core/report';

const LARGEST_CONFIG_MAP = 1_048_576;
const LARGEST_CLIENT_SIDE_APPLY = 262_144;
const SECRET_TYPE = 'addons.cluster.x-k8s.io/resource-set';

export function checkResourceSet(set: KubeObject, bundle: Bundle, report: Report): void {
  const selector = recordAt(set, 'spec', 'clusterSelector');
  if (Object.keys(recordAt(selector, 'matchLabels')).length === 0 && listAt(selector, 'matchExpressions').length === 0) {
    report.error('resource-set-invalid', {
      message: `${describeObject(set)} has an empty clusterSelector, which Cluster API refuses`,
      fix: "select a label of the Cluster, such as { ccm: 'external' }",
      subject: 'clusterSelector',
      at: locate(set, 'spec', 'clusterSelector'),
    });
  }
  for (const source of payloadSources(set, bundle)) {
    const name = describeObject(source);
    if (source.kind === 'Secret' && source.type !== SECRET_TYPE) {
      report.error('resource-set-invalid', { message: `${name} is not of the type that Cluster API delivers`, fix: `set type: ${SECRET_TYPE}`, subject: name, at: locate(source, 'type') });
    }
    const bytes = Object.values(recordAt(source, 'data')).reduce<number>((sum, value) => sum + Buffer.byteLength(String(value)), 0);
    if (source.kind !== 'ConfigMap' || bytes <= LARGEST_CLIENT_SIDE_APPLY) continue;
    const fatal = bytes > LARGEST_CONFIG_MAP;
    report.errorIf(fatal, 'resource-set-invalid', {
      message: `${name} holds ${bytes} bytes, and ${fatal ? `a ConfigMap holds ${LARGEST_CONFIG_MAP}` : `a client-side kubectl apply takes about ${LARGEST_CLIENT_SIDE_APPLY}`}`,
      fix: `split the payload over several sets${fatal ? '' : ', or apply with --server-side'}`,
      subject: name,
      at: locate(source, 'data'),
    });
  }
}

/** The ConfigMaps and Secrets of a set that are in the input. */
export function payloadSources(set: KubeObject, bundle: Bundle): KubeObject[] {
  return listAt(set, 'spec', 'resources').flatMap<KubeObject>((reference) =>
    bundle.named(textAt(reference, 'kind') ?? '', textAt(reference, 'name'), namespaceOf(set)) ?? []);
}
