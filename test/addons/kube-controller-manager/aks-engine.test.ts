import { ControllerManagerProfile, KubeControllerManager } from '../../../src';
import { build, clusterAt, expectRefusal } from '../../support/synth';

const aks = (options = {}, version = '1.34', props = {}) => build(KubeControllerManager, { cluster: clusterAt(version), profile: ControllerManagerProfile.aksEngine(options), ...props });
const flagsOf = (...args: Parameters<typeof aks>) => aks(...args).construct.extraArgsMap;

test('the whole line on 1.25', () => {
  expect(flagsOf({ dnsPrefix: 'shop', networkPlugin: 'kubenet' }, '1.25')).toEqual({
    'allocate-node-cidrs': 'true',
    'bind-address': '127.0.0.1',
    'cloud-config': '/etc/kubernetes/azure.json',
    'cloud-provider': 'azure',
    'cluster-cidr': '10.244.0.0/16',
    'cluster-name': 'shop',
    'cluster-signing-cert-file': '/etc/kubernetes/certs/ca.crt',
    'cluster-signing-key-file': '/etc/kubernetes/certs/ca.key',
    'configure-cloud-routes': 'true',
    'controllers': '*,bootstrapsigner,tokencleaner',
    'feature-gates': 'LegacyServiceAccountTokenNoAutoGeneration=false,LocalStorageCapacityIsolation=true,PodSecurity=true',
    'kubeconfig': '/var/lib/kubelet/kubeconfig',
    'leader-elect': 'true',
    'node-monitor-grace-period': '40s',
    'pod-eviction-timeout': '5m0s',
    'profiling': 'false',
    'root-ca-file': '/etc/kubernetes/certs/ca.crt',
    'route-reconciliation-period': '10s',
    'service-account-private-key-file': '/etc/kubernetes/certs/apiserver.key',
    'terminated-pod-gc-threshold': '5000',
    'tls-min-version': 'VersionTLS12',
    'use-service-account-credentials': 'true',
    'v': '2',
  });
});

test.each([
  [{}, undefined, 'false', 'false', '10.240.0.0/12'],
  [{ networkPolicy: 'azure' }, undefined, 'false', 'false', '10.240.0.0/12'],
  [{ networkPolicy: 'calico' }, undefined, 'false', 'false', '10.240.0.0/12'],
  [{ networkPolicy: 'antrea' }, undefined, 'false', 'false', '10.240.0.0/12'],
  [{ networkPolicy: 'none' }, undefined, 'true', 'true', '10.244.0.0/16'],
  [{ networkPolicy: 'cilium' }, undefined, 'true', 'false', '10.244.0.0/16'],
  [{ networkPlugin: 'kubenet', networkPolicy: 'calico' }, undefined, 'true', 'true', '10.244.0.0/16'],
  [{ networkPlugin: 'flannel' }, undefined, 'true', 'false', '10.244.0.0/16'],
  [{ networkPlugin: 'antrea', networkPolicy: 'antrea' }, undefined, 'true', 'false', '10.244.0.0/16'],
  [{ networkPlugin: 'kubenet' }, ['10.1.0.0/16'], 'true', 'true', '10.1.0.0/16'],
  [{ networkPlugin: 'kubenet', ipv6Only: true }, undefined, 'true', 'true', 'fc00::/48'],
  [{ networkPlugin: 'kubenet', dualStack: true }, undefined, 'true', 'true', '10.244.0.0/16,fc00::/48'],
  [{ networkPlugin: 'kubenet', dualStack: true }, ['10.1.0.0/16'], 'true', 'true', '10.1.0.0/16,fc00::/48'],
  [{ networkPlugin: 'kubenet', dualStack: true }, ['fd00::/48'], 'true', 'true', '10.244.0.0/16,fd00::/48'],
  [{ networkPlugin: 'azure', dualStack: true }, undefined, 'true', 'true', 'fc00::/48'],
  [{ networkPlugin: 'azure', dualStack: true }, ['10.1.0.0/16', 'fd00::/48'], 'true', 'true', 'fd00::/48'],
  [{ networkPlugin: 'azure', dualStack: true }, ['fd00::/48', '10.1.0.0/16'], 'true', 'true', 'fd00::/48'],
])('%j with ranges %j allocates: %s, routes: %s, from %s', (options, podCidrs, allocates, routes, range) => {
  expect(flagsOf(options, '1.34', { podCidrs })).toMatchObject({ 'allocate-node-cidrs': allocates, 'configure-cloud-routes': routes, 'cluster-cidr': range });
  expect(aks(options, '1.34', { podCidrs }).errors).toEqual([]);
});

test.each([
  [{}, '1.28', 'azure'],
  [{}, '1.29', 'external'],
  [{}, '1.33', 'external'],
  [{ useCloudControllerManager: true }, '1.20', 'external'],
  [{ azureStack: true }, '1.20', 'azure'],
  [{ azureStack: true }, '1.21', 'external'],
])('%j on %s has the provider %s', (options, version, provider) => {
  const flags = flagsOf(options, version);
  expect([flags['cloud-provider'], 'cloud-config' in flags]).toEqual([provider, provider === 'azure']);
});

test.each([
  ['1.23', 'LocalStorageCapacityIsolation=true', '5m0s'],
  ['1.24', 'LegacyServiceAccountTokenNoAutoGeneration=false,LocalStorageCapacityIsolation=true', '5m0s'],
  ['1.27', 'PodSecurity=true', undefined],
  ['1.28', undefined, undefined],
])('on %s the gates are %s and the eviction timeout is %s', (version, gates, timeout) => {
  const flags = flagsOf({}, version);
  expect([flags['feature-gates'], flags['pod-eviction-timeout']]).toEqual([gates, timeout]);
});

test("on 1.20, the profile's own second range makes the mask flag that of one family", () => {
  const { construct, errors } = aks({ networkPlugin: 'kubenet', dualStack: true }, '1.20', { nodeCidrMaskSizeIpv4: 25 });
  expect([construct.extraArgsMap['node-cidr-mask-size-ipv4'], errors]).toEqual(['25', []]);
});

test("the profile follows the release in the image's tag", () => {
  expect(flagsOf({}, '1.27', { image: 'example.com/kube-controller-manager:v1.26.15' })['pod-eviction-timeout']).toBe('5m0s');
  expect(flagsOf({}, '1.34', { image: 'example.com/kube-controller-manager:0.1.0' })['cloud-provider']).toBe('external');
});

test('Azure Stack has longer periods', () => {
  expect(flagsOf({ azureStack: true }, '1.25')).toMatchObject({ 'node-monitor-grace-period': '5m', 'pod-eviction-timeout': '5m', 'route-reconciliation-period': '1m' });
});

test('without RBAC or a master profile, the credentials and the name are not fixed', () => {
  expect(flagsOf({ rbac: false })['use-service-account-credentials']).toBe('false');
  const props = { clusterName: 'mine', flags: { 'use-service-account-credentials': true } };
  expect(flagsOf({ rbac: false }, '1.34', props)).toMatchObject({ 'cluster-name': 'mine', 'use-service-account-credentials': 'true' });
});

test("the user's value wins over a default, and over a default gate", () => {
  const flags = flagsOf({}, '1.24', { flags: { 'bind-address': '0.0.0.0' }, featureGates: { LegacyServiceAccountTokenNoAutoGeneration: true } });
  expect(flags).toMatchObject({ 'bind-address': '0.0.0.0', 'feature-gates': 'LegacyServiceAccountTokenNoAutoGeneration=true,LocalStorageCapacityIsolation=true' });
});

test.each([
  ['a fixed flag', {}, '1.34', { logLevel: 4 }, 'profile-conflict', 'fixes it at 2'],
  ['a fixed name', { dnsPrefix: 'a' }, '1.34', { clusterName: 'b' }, 'profile-conflict', '--cluster-name=b'],
  ['a removed flag', {}, '1.24', { flags: { port: 0 } }, 'flag-removed', '--port'],
  ['a malformed gate', {}, '1.34', { flags: { 'feature-gates': 'WatchList' } }, 'flag-value', 'Name=true'],
  ['a locked gate', {}, '1.25', { featureGates: { PodSecurity: false } }, 'gate-locked', 'PodSecurity'],
  ['a plugin that the policy overrides', { networkPlugin: 'azure', networkPolicy: 'cilium' }, '1.34', {}, 'profile-conflict', 'cilium'],
  ['the in-tree provider on Azure Stack', { azureStack: true, useCloudControllerManager: false }, '1.24', {}, 'profile-conflict', 'Azure Stack'],
  ['the in-tree provider where it is gone', { useCloudControllerManager: false }, '1.32', {}, 'in-tree-provider', 'external'],
  ['a duration that does not parse', {}, '1.34', { nodeMonitorGracePeriod: '40' }, 'flag-value', 'unit'],
  ['IPv6 only with the IPv4 range of Azure CNI', { ipv6Only: true }, '1.34', {}, 'profile-conflict', '10.240.0.0/12'],
  ['dual stack with two IPv4 ranges', { dualStack: true }, '1.34', { podCidrs: ['10.1.0.0/16', '10.2.0.0/16'] }, 'profile-conflict', 'each family'],
  ['a short grace period', { nodeStatusUpdateFrequency: '1m' }, '1.34', { nodeMonitorGracePeriod: '3m' }, 'profile-conflict', '240s'],
])('%s is reported', (_, options, version, props, rule, mention) => {
  expectRefusal(aks(options, version, props), rule, mention);
});
