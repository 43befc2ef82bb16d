import { autoscaler, AUTOSCALER_PROVIDERS, CONTAINER, expectRefusal, patch, withArgs } from '../../support/synth';

test.each([
  ['1.33', { 'max-empty-bulk-delete': 20 }, 'flag-removed', '--max-scale-down-parallelism'],
  ['1.25', { 'enforce-node-group-min-size': true }, 'flag-too-new', '1.26'],
  ['1.34', { 'scale-down-uneeded-time': '5m' }, 'flag-unknown', 'did you mean --scale-down-unneeded-time'],
  ['1.34', { 'scan-interval': 10 }, 'flag-value', 'unit'],
  ['1.34', { profiling: '"true"' }, 'flag-value', 'quotation marks'],
  ['1.34', { 'memory-total': '0:64Gi' }, 'flag-value', 'MIN:MAX'],
  ['1.34', { 'max-nodes-total': -1 }, 'flag-value', 'never scales'],
  ['1.34', { expander: 'random,least-waste' }, 'flag-value', 'random last'],
  ['1.34', { expander: 'price' }, 'flag-value', 'aws'],
  ['1.22', { expander: 'most-pods,random' }, 'flag-value', '1.23'],
  ['1.27', { expander: 'least-nodes' }, 'flag-value', '1.28.7'],
  ['1.27', { 'max-drain-parallelism': 2 }, 'flag-conflict', '--parallel-drain=false (its default)'],
  ['1.34', { 'leader-elect-lease-duration': '10s' }, 'flag-conflict', 'renew-deadline'],
  ['1.34', { 'leader-elect-resource-lock': 'endpoints' }, 'flag-value', 'leases'],
  ['1.33', { 'drain-priority-config': '1:2', 'max-graceful-termination-sec': 5 }, 'flag-conflict', 'keep one'],
  ['1.35', { 'enable-dynamic-resource-allocation': false }, 'flag-value', 'give true'],
  ['1.34', { address: '127.0.0.1:8085' }, 'probe-port', '--address=:8085'],
])('on %s, %j is refused', (version, flags, rule, mention) => {
  expectRefusal(autoscaler({ flags }, version), rule, mention);
});

test.each([
  ['1.28', { 'max-drain-parallelism': 2 }],
  ['1.32', { 'drain-priority-config': '1:2', 'max-graceful-termination-sec': 5 }],
  ['1.34', { 'cores-total': '0:0', 'ginkgo.v': true, 'scale-down-delay-after-add': '-1s' }],
])('on %s, %j starts and is accepted', (version, flags) => {
  expect(autoscaler({ flags }, version).findings).toEqual([]);
});

test('a word that the autoscaler ignores is a warning', () => {
  expect(autoscaler({ patches: withArgs('Deployment', '--profiling', 'false') }).rules).toEqual(['warning flag-syntax']);
});

test('arguments alone would replace the binary', () => {
  expectRefusal(autoscaler({ patches: [patch('Deployment', 'remove', `${CONTAINER}/command`)] }), 'command-mismatch', '/cluster-autoscaler');
});

test.each([['v1.33.6', '1.34', 'warning'], ['v1.32.7', '1.34', 'error'], ['v1.24.3', '1.25', 'error'], ['v1.35.2', '1.34', 'warning'], ['v1.35.2', '1.33', 'error']])(
  '%s on %s is skew with severity %s', (version, kubernetes, severity) => {
    expect(autoscaler({ version }, kubernetes).rules).toEqual([`${severity} version-skew`]);
  });

test.each([['1.32', 'warning'], ['1.33', 'error']])('on %s a missing informer permission has severity %s', (version, severity) => {
  const index = autoscaler({}, version).one('ClusterRole').rules.findIndex(({ resources }) => resources.includes('volumeattachments'));
  const { findings } = autoscaler({ patches: [patch('ClusterRole', 'remove', `/rules/${index}/resources/4`)] }, version);
  expect(findings).toEqual([expect.objectContaining({ severity, rule: 'rbac-missing', subject: 'volumeattachments' })]);
});

test('Azure without a resource group is refused', () => {
  expectRefusal(autoscaler({ cloudProvider: AUTOSCALER_PROVIDERS.azure, patches: [patch('Deployment', 'remove', `${CONTAINER}/env/1`)] }), 'cloud-config', 'ARM_RESOURCE_GROUP');
});

test('a placeholder is said to be unchecked', () => {
  expect(autoscaler({ flags: { 'max-nodes-total': '${MAX}' } }).rules).toEqual(['warning not-checked']);
});
