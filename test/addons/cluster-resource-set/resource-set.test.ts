import { Testing } from 'cdk8s';
import { parseAllDocuments } from 'yaml';
import { CloudControllerManager, ClusterResourceSet, Findings, ResourceSetPayload } from '../../../src';
import { AUTOSCALER_PROVIDERS, build, ccm, CLOUD_PROVIDERS, clusterAt, expectRefusal, patch } from '../../support/synth';

const cluster = clusterAt();
const controller = (props = {}) => ResourceSetPayload.cloudControllerManager({ cluster, cloudProvider: CLOUD_PROVIDERS.aws, ...props });
const base = { name: 'addons', namespace: 'clusters', clusterSelector: { ccm: 'external' }, payload: [controller()] };
const set = (props = {}) => build(ClusterResourceSet, { ...base, ...props });

test('it delivers exactly what the construct writes, and reconciles', () => {
  const result = set({ secretNames: ['credentials'] });
  expect(parseAllDocuments(result.one('ConfigMap').data['000.yaml']).map((document) => document.toJS())).toEqual(ccm().objects);
  expect(result.one('ClusterResourceSet').spec).toEqual({
    strategy: 'Reconcile',
    clusterSelector: { matchLabels: { ccm: 'external' } },
    resources: [{ kind: 'Secret', name: 'credentials' }, { kind: 'ConfigMap', name: 'addons' }],
  });
  expect(result.findings).toEqual([]);
  expect(result.construct.cloudPermissions.actions).toContain('ec2:DescribeInstances');
});

test('an empty selector is refused', () => {
  expectRefusal(set({ clusterSelector: {} }), 'resource-set-invalid', 'empty clusterSelector');
});

test('the payload is judged, even after a patch of its text', () => {
  expectRefusal(set({ payload: [controller({ flags: { nope: 1 } })] }), 'flag-unknown', '--nope');
  const text = set().one('ConfigMap').data['000.yaml'].replace(/:v1\.34\.3@\S*/, ':latest');
  expectRefusal(set({ patches: [patch('ConfigMap', 'replace', '/data/000.yaml', text)] }), 'image-floating', 'latest');
});

test("one payload's waiver does not cover another", () => {
  const waived = controller({ flags: { nope: 1 }, waivers: [{ rule: 'flag-unknown', reason: 'Our build has it.' }] });
  const other = ResourceSetPayload.clusterAutoscaler({ cluster, cloudProvider: AUTOSCALER_PROVIDERS.aws, flags: { nope: 1 } });
  expectRefusal(set({ payload: [waived, other] }), 'flag-unknown', 'cluster-autoscaler');
});

test('it refuses two clusters, a Secret, and more than a ConfigMap holds', () => {
  const object = (kind, size = 1) => ResourceSetPayload.objects(cluster, [{ apiVersion: 'v1', kind, metadata: { name: 'a' }, data: { a: 'x'.repeat(size) } }]);
  expectRefusal(set({ payload: [controller(), controller({ cluster: clusterAt() })] }), 'prop-conflict', 'more than one TargetCluster');
  expectRefusal(set({ payload: [object('Secret')] }), 'prop-invalid', 'secretNames');
  expectRefusal(set({ payload: [object('ConfigMap', 1_100_000)] }), 'resource-set-invalid', 'split');
});

test('a construct in its scope is refused, since it would not be delivered', () => {
  const scope = new ClusterResourceSet(Testing.chart(), 'set', base);
  new CloudControllerManager(scope, 'ccm', { cluster, cloudProvider: CLOUD_PROVIDERS.aws });
  expectRefusal({ errors: Findings.of(scope) }, 'prop-conflict', 'ResourceSetPayload');
});
