import { checkOptions } from '../../src/check/check-files';
import { checkObjects } from '../../src/check/check-objects';
import { parseKubernetesVersion } from '../../src/core/version';

const file = (featureGates) => ({ apiVersion: 'kubelet.config.k8s.io/v1beta1', kind: 'KubeletConfiguration', featureGates });
const flag = (value) => ({ apiVersion: 'kubeadm.k8s.io/v1beta4', kind: 'InitConfiguration', nodeRegistration: { kubeletExtraArgs: [{ name: 'feature-gates', value }] } });
const errorsIn = (...objects) => checkObjects(objects, checkOptions({ version: parseKubernetesVersion('1.35') })).findings
  .filter(({ severity }) => severity === 'error').map(({ rule }) => rule);

test("a kubelet's gate may depend on one that is set in the other place", () => {
  expect(errorsIn(file({ ClusterTrustBundleProjection: true }))).toEqual(['gate-dependency']);
  expect(errorsIn(file({ ClusterTrustBundleProjection: true }), flag('ClusterTrustBundle=true'))).toEqual([]);
});

test('a fault in the file is still reported once', () => {
  expect(errorsIn(file({ Nope: true }), flag('AllBeta=true'), flag('AllBeta=true')).filter((rule) => rule === 'gate-unknown')).toHaveLength(1);
});
