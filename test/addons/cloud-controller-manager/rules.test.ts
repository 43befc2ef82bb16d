import { PodNetwork } from '../../../src';
import { ccm, CLOUD_PROVIDERS, CONTAINER, expectRefusal, patch, withArgs } from '../../support/synth';

const { gce, azure, openstack } = CLOUD_PROVIDERS;
const POD = '/spec/template/spec';
const change = (op, path, value?) => ({ patches: [{ ...patch('DaemonSet', op, path, value) }] });
const routes = (...podCidrs) => PodNetwork.cloudRoutes({ podCidrs });

test.each([
  ['no command on go-runner', { cloudProvider: openstack, ...change('remove', `${CONTAINER}/command`) }, 'command-mismatch', '/bin/openstack-cloud-controller-manager'],
  ['another release\'s path', { cloudProvider: gce, ...change('replace', `${CONTAINER}/command`, ['/ko-app/cloud-controller-manager']) }, 'command-mismatch', '/cloud-controller-manager'],
  ['the binary among the flags', { patches: withArgs('DaemonSet', '/bin/aws-cloud-controller-manager') }, 'flag-syntax', 'not a flag'],
  ['a boolean in two words', { patches: withArgs('DaemonSet', '--profiling', 'false') }, 'flag-syntax', '--profiling=false'],
  ['an underscore', { flags: { leader_elect: true } }, 'flag-unknown', 'did you mean --leader-elect'],
  ['external as the provider', { patches: withArgs('DaemonSet', '--cloud-provider=external') }, 'flag-value', '--cloud-provider=aws'],
  ['another cloud\'s controller', { flags: { controllers: '*,-nodeipam' } }, 'controller-unknown', 'nodeipam'],
  ['GCE IPAM with no allocation', { cloudProvider: gce, omitFlags: ['controllers'] }, 'flag-conflict', '-nodeipam'],
  ['two ranges of one family', { podNetwork: routes('10.0.0.0/16', '10.1.0.0/16') }, 'cidr-invalid', 'two IPv4'],
  ['a range below the node mask', { cloudProvider: gce, podNetwork: routes('10.0.0.0/25') }, 'cidr-invalid', '/24'],
  ['the webhook\'s port', { securePort: 10260 }, 'flag-conflict', 'webhook-secure-port'],
  ['tagging without resources', { flags: { controllers: ['*', 'tagging'], tags: 'a=b' } }, 'flag-missing', '--resources'],
  ['parallel services on Azure', { cloudProvider: azure, flags: { 'concurrent-service-syncs': 2 } }, 'flag-value', 'set it to 1'],
  ['a gate of kube-controller-manager', { flags: { 'feature-gates': 'SidecarContainers=true' } }, 'gate-unknown', 'SidecarContainers'],
  ['a TLS version', { flags: { 'tls-min-version': 'TLS1.2' } }, 'flag-value', 'VersionTLS12'],
  ['no uninitialized toleration', change('remove', `${POD}/tolerations/0`), 'scheduling-toleration', 'uninitialized'],
  ['no control-plane toleration', change('remove', `${POD}/tolerations/1`), 'scheduling-toleration', 'control-plane'],
  ['the master label', { pod: { nodeSelector: { 'node-role.kubernetes.io/master': '' } } }, 'scheduling-selector', 'control-plane'],
  ['cluster DNS', { pod: { dnsPolicy: 'ClusterFirstWithHostNet' } }, 'bootstrap-network', 'dnsPolicy: Default'],
  ['a probe on another port', change('replace', `${CONTAINER}/livenessProbe/httpGet/port`, 80), 'probe-port', '10258'],
  ['a file that is not mounted', change('remove', `${CONTAINER}/volumeMounts`), 'file-not-mounted', '--cloud-config'],
  ['no authentication reader', { patches: [{ ...patch('RoleBinding', 'replace', '/subjects', []), name: 'aws-cloud-controller-manager:authentication-reader' }] }, 'rbac-missing', 'extension-apiserver-authentication-reader'],
])('%s is refused', (_, props, rule, mention) => {
  expectRefusal(ccm(props), rule, mention);
});

test.each([
  ['no not-ready toleration', change('remove', `${POD}/tolerations/3`), 'scheduling-toleration'],
  ['the pod network', { pod: { hostNetwork: false } }, 'bootstrap-network'],
  ['a loopback API address', { apiServer: { host: '127.0.0.1' } }, 'bootstrap-network'],
  ['a deprecated flag', { flags: { 'allow-untagged-cloud': true } }, 'flag-deprecated'],
  ['one minor behind', { version: 'v1.33.4' }, 'version-skew'],
])('%s is only a warning', (_, props, rule) => {
  expect(ccm(props).rules).toEqual([`warning ${rule}`]);
});

test('routes need no range when their controller is off', () => {
  expect(ccm({ flags: { 'configure-cloud-routes': true, 'controllers': '*,-route' } }).findings).toEqual([]);
});

test('the binary may be the first argument under go-runner', () => {
  const patches = [patch('DaemonSet', 'remove', `${CONTAINER}/command`), patch('DaemonSet', 'add', `${CONTAINER}/args/0`, '/bin/openstack-cloud-controller-manager')];
  expect(ccm({ cloudProvider: openstack, patches }).findings).toEqual([]);
});
