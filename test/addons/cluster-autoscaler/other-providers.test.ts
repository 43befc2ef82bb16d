import { providerFacts } from '../../../src/catalog/autoscaler-providers';
import { autoscaler, CONTAINER, patch } from '../../support/synth';

const RULES = ['node-group-invalid', 'node-group-missing', 'flag-ineffective', 'flag-value', 'cloud-config'];
const [INVALID, MISSING, IGNORED, SETTING] = ['error node-group-invalid', 'error node-group-missing', 'warning flag-ineffective', 'error cloud-config'];
const UUID = '3f2b8c1e-7a54-4d09-9c6e-0b1d2e3f4a5b';
const [NODE_POOL, INSTANCE_POOL] = ['ocid1.nodepool.oc1.iad.aaaa', 'ocid1.instancepool.oc1.iad.aaaa'];
const NODE_POOL_TAGS = 'clusterId:c,compartmentId:d,nodepoolTags:a=b&c=d,min:1,max:3';
const INSTANCE_POOL_TAGS = 'compartmentId:d,instancepoolTags:a=b,min:1,max:3';
const CONFIG = '--cloud-config=/config/cloud';
const nodes = (value) => `--nodes=${value}`;
const discover = (value) => `--node-group-auto-discovery=${value}`;

function judge(version, args, image?) {
  const patches = [patch('Deployment', 'replace', `${CONTAINER}/args`, args), ...(image ? [patch('Deployment', 'replace', `${CONTAINER}/image`, image)] : [])];
  const findings = autoscaler({ patches }, version).findings.filter(({ rule }) => RULES.includes(rule));
  return { rules: findings.map(({ severity, rule }) => `${severity} ${rule}`), text: findings.map(({ message, fix }) => `${message}. ${fix}`).join('\n') };
}

/** With the settings that the provider needs to start. */
function judgeOn(cloud, version, ...args) {
  const config = providerFacts(cloud, version)?.cloudConfig === 'required' ? [CONFIG] : [];
  return judge(version, [`--cloud-provider=${cloud}`, '--cluster-name=dev', ...config, ...args]);
}

test('every provider of every release has facts', () => {
  const { providers } = require('../../../src/catalog/data/binaries/cluster-autoscaler.json');
  expect(Object.keys(require('../../../src/catalog/data/autoscaler-providers.json'))).toEqual(Object.keys(providers).sort());
});

test.each([
  ['alicloud', '1.34', '0:3:asg-1', 'asg-1', 'MIN:MAX:SCALING_GROUP_ID'],
  ['baiducloud', '1.34', '1:3:a', '0:3:a', 'MIN of 1 or more'],
  ['cherryservers', '1.34', '0:3:a', '0:3:a-', 'label value'],
  ['civo', '1.27', '1:3:workers', '1:3:pool', 'MIN:MAX:workers'],
  ['civo', '1.28', '1:3:pool', '3:1:pool', 'MIN <= MAX'],
  ['cloudstack', '1.34', `1:3:${UUID}`, '1:3:a:b', 'MIN:MAX:CLUSTER_ID'],
  ['equinixmetal', '1.34', `0:3:${'a'.repeat(63)}`, `0:3:${'a'.repeat(64)}`, '63'],
  ['hetzner', '1.34', '0:3:cx22:nbg1:web', '0:3:web', 'MIN:MAX:SERVER_TYPE:LOCATION:NAME'],
  ['huaweicloud', '1.34', '0:3:a', '0:3:', 'MIN:MAX:SCALING_GROUP_NAME'],
  ['ionoscloud', '1.34', `0:3:${UUID}`, '1:3:pool', 'a UUID'],
  ['ionoscloud', '1.34', `1:1:${UUID.toUpperCase()}`, `0:0:${UUID}`, 'MAX of 1 or more'],
  ['kubemark', '1.36', '0:3:a', '-1:3:a', 'MIN of 0 or more'],
  ['magnum', '1.21', '1:3:a', '0:3:a', 'MIN of 1 or more'],
  ['magnum', '1.22', '0:3:a', 'one:3:a', 'MIN:MAX:NODE_GROUP'],
  ['oci', '1.26', `0:3:${INSTANCE_POOL}`, `0:3:${NODE_POOL}`, 'OCID of an instance pool'],
  ['oci', '1.27', `0:3:${NODE_POOL}`, '0:3:pool', 'OCID of a node pool'],
  ['packet', '1.28', '0:3:a.b_c', '0:3:a/b', 'label value'],
  ['tencentcloud', '1.34', '0:3:asg-1', '3:asg-1', 'MIN:MAX:SCALING_GROUP_ID'],
  ['volcengine', '1.34', '0:3:scg-1', '0:1.5:scg-1', 'whole numbers'],
])('%s at %s takes %s and refuses %s', (cloud, version, good, bad, mention) => {
  expect(judgeOn(cloud, version, nodes(good)).rules).toEqual([]);
  expect(judgeOn(cloud, version, nodes(bad))).toEqual({ rules: [INVALID], text: expect.stringContaining(mention) });
});

test.each([
  'bizflycloud', 'brightbox', 'coreweave', 'digitalocean', 'externalgrpc', 'kamatera', 'kwok', 'linode', 'ovhcloud', 'rancher', 'scaleway', 'utho', 'vultr',
])('%s finds its own groups', (cloud) => {
  expect(judgeOn(cloud, '1.34').rules).toEqual([]);
  expect(judgeOn(cloud, '1.34', nodes('nonsense'), discover('nonsense'))).toEqual({ rules: [IGNORED, IGNORED], text: expect.stringMatching(/come from the /) });
});

test.each<[string, string, string[], string[]]>([
  ['exoscale', '1.31', [nodes('1:3:a')], [IGNORED]],
  ['exoscale', '1.32', [nodes('1:3:a')], []],
  ['exoscale', '1.32', [nodes('0:3:a')], [IGNORED]],
  ['exoscale', '1.32', [], []],
  ['hetzner', '1.34', [], [MISSING]],
  ['hetzner', '1.34', [nodes('${POOL}')], []],
  ['hetzner', '1.34', ['${MORE}'], []],
  ['hetzner', '1.34', [nodes('3:1:cx22:nbg1:a')], [IGNORED]],
  ['hetzner', '1.34', [nodes('0:3:cx22:nbg1:a'), nodes('0:3:cx32:hel1:a')], [IGNORED]],
  ['hetzner', '1.34', [nodes('0:3:cx22:nbg1:a'), CONFIG], [IGNORED]],
  ['cloudstack', '1.34', [nodes('1:3:a'), nodes('nonsense')], [IGNORED]],
  ['civo', '1.27', [nodes('1:3:workers'), nodes('1:3:a')], [IGNORED]],
  ['civo', '1.27', [nodes('1:3:<POOL>'), nodes('1:3:a')], [IGNORED]],
  ['civo', '1.28', [nodes('1:3:workers'), nodes('1:3:a')], [IGNORED]],
  ['civo', '1.28', [nodes('1:3:<POOL_ID/NAME>'), nodes('2:4:<POOL_ID/NAME>')], []],
  ['civo', '1.28', [nodes('1:3:workers'), CONFIG], [SETTING]],
  ['alicloud', '1.34', [discover('asg:tag=a')], [IGNORED, MISSING]],
  ['huaweicloud', '1.34', [nodes('1:3:a'), discover('asg:tag=a')], [INVALID]],
  ['magnum', '1.34', [], [MISSING]],
  ['magnum', '1.34', [discover('magnum:role=a,b')], []],
  ['magnum', '1.34', [discover('${SPEC}')], []],
  ['magnum', '1.34', [discover('magnum:role=a,')], [INVALID]],
  ['magnum', '1.34', [discover('asg:tag=a')], [INVALID]],
  ['magnum', '1.34', [discover('magnum:role=a'), nodes('1:3:a')], [INVALID]],
  ['oci', '1.34', [nodes(`1:3:${NODE_POOL}`), nodes(`1:3:${INSTANCE_POOL}`)], [INVALID]],
  ['oci', '1.29', [discover(NODE_POOL_TAGS)], [IGNORED, MISSING]],
  ['oci', '1.34', [discover(NODE_POOL_TAGS)], []],
  ['oci', '1.34', [discover(NODE_POOL_TAGS.replace(',max:3', ''))], [INVALID]],
  ['oci', '1.34', [discover(NODE_POOL_TAGS), nodes(`1:3:${NODE_POOL}`)], [INVALID]],
  ['oci', '1.35', [discover(INSTANCE_POOL_TAGS)], [IGNORED, MISSING]],
  ['oci', '1.36', [discover(INSTANCE_POOL_TAGS)], []],
  ['oci', '1.36', [discover(NODE_POOL_TAGS), discover(INSTANCE_POOL_TAGS)], [INVALID]],
  ['vultr', '1.34', ['--expander=price'], ['error flag-value']],
  ['scaleway', '1.34', ['--expander=price'], []],
  ['externalgrpc', '1.34', ['--expander=price'], []],
  ['packet', '1.34', [nodes('0:3:a'), '--expander=price'], []],
  ['civo', '1.24', [nodes('nonsense')], ['error flag-value']],
])('%s at %s with %j gives %j', (cloud, version, args, rules) => {
  expect(judgeOn(cloud, version, ...args).rules).toEqual(rules);
});

test.each<[string, string, string[], string[]]>([
  ['linode', '1.34', [], [SETTING]],
  ['scaleway', '1.34', [], []],
  ['tencentcloud', '1.28', [nodes('1:3:a')], [SETTING]],
  ['tencentcloud', '1.29', [nodes('1:3:a')], []],
  ['magnum', '1.34', [nodes('1:3:a'), CONFIG], [SETTING]],
])('%s at %s with only %j gives %j', (cloud, version, args, rules) => {
  expect(judge(version, [`--cloud-provider=${cloud}`, ...args]).rules).toEqual(rules);
});

test.each([['1.30.3', false], ['1.30.4', true], ['1.31.1', false], ['1.31.2', true]])('whether oci %s has discovery is %s', (release, has) => {
  expect(providerFacts('oci', release)?.discovery !== 'ignored').toBe(has);
});

test('with no --cloud-provider, groups are read as on GCE', () => {
  expect(judge('1.34', [nodes('0:3:cx22:nbg1:a')]).rules).toEqual([INVALID]);
});

test('when the release is a guess, only what holds in every release is an error', () => {
  const image = 'registry.k8s.io/autoscaling/cluster-autoscaler:latest';
  expect(judge('1.27', ['--cloud-provider=civo', nodes('1:3:a')], image).rules).toEqual(['warning node-group-invalid']);
  expect(judge('1.27', ['--cloud-provider=hetzner', nodes('1:3:a')], image).rules).toEqual([INVALID]);
});
