import { TargetCluster } from '../../src';
import { autoscaler, clusterAt, expectRefusal } from '../support/synth';

test.each([['1.34', 34], ['v1.34.2', 34], ['1.34.1-gke.1200', 34], ['v1.30.4-eks-a737599', 30], ['v1.31.2+k3s1', 31], ['1.20', 20]])('%s picks the releases of 1.%d', (version, minor) => {
  expect(autoscaler({}, version).container.image).toContain(`:v1.${minor}.`);
});

test('a number is refused, with the string that was meant', () => {
  expect(() => clusterAt(1.30 as any)).toThrow(/is the number 1\.3.*trailing zero.*'1\.30'/);
});

test.each(['1.19', '2.0', 'latest', '', '1.34.x', '1.034', null, {}])('version %p is refused', (version) => {
  expect(() => clusterAt(version as any)).toThrow(/prop-invalid: kubernetesVersion is/);
});

test('missing and misspelt props are named', () => {
  expect(() => new TargetCluster(undefined)).toThrow(/props is undefined/);
  expect(() => new TargetCluster({ name: 'a', kubernetesVerson: '1.34' } as any)).toThrow(/did you mean kubernetesVersion/);
});

test('the mirror replaces the registry and keeps path, tag and digest', () => {
  const mirrored = autoscaler({ cluster: clusterAt('1.34', { imageMirror: 'mirror.example.com:5000/k8s/' }) });
  expect(mirrored.container.image).toBe(autoscaler().container.image.replace('registry.k8s.io', 'mirror.example.com:5000/k8s'));
  expect(mirrored.findings).toEqual([]);
});

test('a mirror with a scheme is refused', () => {
  expectRefusal(autoscaler({ cluster: clusterAt('1.34', { imageMirror: 'https://mirror.example.com' }) }), 'prop-invalid', 'no scheme');
});
