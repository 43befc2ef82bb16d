import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Testing } from 'cdk8s';
import { CloudControllerManager, ControllerManagerProfile, Findings, KubeControllerManager, PodNetwork } from '../../../src';
import { binaryTable } from '../../../src/catalog/binaries';
import { entryAt } from '../../../src/catalog/entry';
import { build, CLOUD_PROVIDERS, clusterAt, expectRefusal, patch } from '../../support/synth';

const kcm = (props = {}, version = '1.34') => build(KubeControllerManager, { cluster: clusterAt(version), ...props });
const podCidrs = ['10.244.0.0/16'];
const hardened = ControllerManagerProfile.hardened();

test('the upstream profile adds nothing and writes no object', () => {
  const { construct, objects, findings } = kcm();
  expect([construct.args, objects, findings]).toEqual([[], [], []]);
});

test('typed props become sorted flags', () => {
  const { construct, findings } = kcm({
    terminatedPodGcThreshold: 100,
    podCidrs: [...podCidrs, 'fd00::/48'],
    nodeCidrMaskSizeIpv4: 25,
    controllers: ['*', '-ttl'],
    leaderElection: { leaseDuration: '30s' },
    certificates: { signingDuration: '24h' },
  });
  expect(construct.args).toEqual([
    '--allocate-node-cidrs=true', '--cluster-cidr=10.244.0.0/16,fd00::/48', '--cluster-signing-duration=24h', '--controllers=*,-ttl',
    '--leader-elect-lease-duration=30s', '--node-cidr-mask-size-ipv4=25', '--terminated-pod-gc-threshold=100',
  ]);
  expect(findings).toEqual([]);
});

test('on 1.20, dual stack gets its gate and a single stack the one mask flag', () => {
  expect(kcm({ podCidrs: [...podCidrs, 'fd00::/48'] }, '1.20').construct.args).toContain('--feature-gates=IPv6DualStack=true');
  expect(kcm({ podCidrs, nodeCidrMaskSizeIpv4: 25 }, '1.20').construct.args).toContain('--node-cidr-mask-size=25');
});

test("on 1.20, one family's mask is not applied to the other's range", () => {
  const { construct, errors } = kcm({ podCidrs, nodeCidrMaskSizeIpv6: 28 }, '1.20');
  expect(construct.args).toContain('--node-cidr-mask-size-ipv6=28');
  expect(errors.map(({ rule }) => rule)).toHaveLength(1);
});

test('gates merge one by one, from every place that can give them', () => {
  const props = { featureGates: { WatchList: true }, flags: { 'feature-gates': 'AllBeta=false' }, versionedFlags: [{ minVersion: '1.34', flags: { 'feature-gates': ['OpenAPIEnums=1'] } }] };
  expect(kcm(props).construct.args).toEqual(['--feature-gates=AllBeta=false,OpenAPIEnums=true,WatchList=true']);
  expectRefusal(kcm({ featureGates: { WatchList: true }, flags: { 'feature-gates': 'WatchList=false' } }), 'prop-conflict', 'WatchList');
});

test.each([
  [{ flags: { 'pod-eviction-timeout': '5m' } }, 'flag-removed', '1.27'],
  [{ featureGates: { PodSecurity: true } }, 'gate-removed', 'PodSecurity'],
  [{ featureGates: { SidecarContainers: false } }, 'gate-locked', 'true'],
  [{ allocateNodeCidrs: true }, 'cidr-invalid', 'not set'],
  [{ profile: hardened, flags: { profiling: true } }, 'profile-conflict', 'fixes it at false'],
  [{ profile: hardened, omitFlags: ['bind-address'] }, 'profile-conflict', 'omitFlags'],
  [{ image: 'registry.k8s.io/kube-controller-manager:latest' }, 'image-floating', 'v1.34'],
  [{ patches: [patch('Pod', 'add', '/spec/containers/0/args/-', '--nope=1')] }, 'flag-unknown', '--nope'],
])('%j is refused', (props, rule, mention) => {
  expectRefusal(kcm(props), rule, mention);
});

test('the hardened profile gives each setting its STIG id, and lets a stricter value through', () => {
  const { construct, findings } = kcm({ profile: hardened, flags: { 'tls-min-version': 'VersionTLS13', 'profiling': 'False' } });
  expect(construct.args).toEqual(['--bind-address=127.0.0.1', '--profiling=false', '--tls-min-version=VersionTLS13', '--use-service-account-credentials=true']);
  expect(Object.values(construct.stigIds)).toEqual(['V-242385', 'V-242409', 'V-242376', 'V-242381']);
  expect(findings).toEqual([]);
});

test('a STIG id is given for any spelling of a boolean', () => {
  expect(kcm({ flags: { 'profiling': 'False', 'use-service-account-credentials': '0' } }).construct.stigIds).toEqual({ profiling: 'V-242409' });
});

test('each form holds the same flags', () => {
  const { construct } = kcm({ terminatedPodGcThreshold: 100, featureGates: { WatchList: true } });
  const map = { 'feature-gates': 'WatchList=true', 'terminated-pod-gc-threshold': '100' };
  const list = Object.entries(map).map(([name, value]) => ({ name, value }));
  const inFragment = (version) => construct.kubeadmControlPlaneFragment(version).spec.kubeadmConfigSpec.clusterConfiguration.controllerManager.extraArgs;
  expect([construct.extraArgsMap, construct.extraArgsList, inFragment('v1beta1'), inFragment('v1beta2')]).toEqual([map, list, map, list]);
  expect(construct.kopsFragment).toEqual({ featureGates: { WatchList: 'true' }, terminatedPodGCThreshold: 100 });
});

test('a form that cannot hold a flag says so', () => {
  expect(() => kcm({ flags: { 'tls-sni-cert-key': ['a.crt,a.key', 'b.crt,b.key'] } }).construct.extraArgsMap).toThrow('more than once');
  expect(() => kcm({ concurrentGcSyncs: 5 }).construct.kopsFragment).toThrow('no field for --concurrent-gc-syncs');
});

test.each(Array.from({ length: 18 }, (_, index) => `1.${20 + index}`))('on %s every profile, and its static pod, passes the rules', (version) => {
  for (const profile of [ControllerManagerProfile.upstream(), hardened, ControllerManagerProfile.aksEngine()]) {
    const { construct, errors } = kcm({ profile, patches: [] }, version);
    expect(errors).toEqual([]);
    expect(construct.staticPod.spec.containers[0].image).toContain(`kube-controller-manager:v${version}.`);
  }
});

test('the static pod is pinned, and mounts each file that it names', () => {
  const { spec } = kcm({ certificates: { rootCaFile: '/srv/ca.pem' } }, 'v1.34.3').construct.staticPod;
  expect(spec.containers[0].image).toMatch(/:v1\.34\.3@sha256:/);
  expect(spec.volumes.map(({ hostPath }) => hostPath.path)).toEqual(expect.arrayContaining(['/srv/ca.pem', '/etc/kubernetes/controller-manager.conf']));
});

test("the static pod completes half a signing pair, and adds none beside a signer's own files", () => {
  const signing = (props) => kcm(props).construct.staticPod.spec.containers[0].args.filter((argument) => argument.startsWith('--cluster-signing'));
  expect(signing({ certificates: { signingCertFile: '/srv/ca.crt' } })).toEqual(['--cluster-signing-cert-file=/srv/ca.crt', '--cluster-signing-key-file=/etc/kubernetes/pki/ca.key']);
  expect(signing({ flags: { 'cluster-signing-kubelet-client-cert-file': '/a.crt', 'cluster-signing-kubelet-client-key-file': '/a.key' } })).toHaveLength(2);
});

describe('with a cloud controller manager', () => {
  const both = (props, ccmProps, cluster = clusterAt()) => {
    const chart = Testing.chart();
    new KubeControllerManager(chart, 'kcm', { cluster, cloudProvider: 'external', ...props });
    if (ccmProps) new CloudControllerManager(chart, 'ccm', { cluster, cloudProvider: CLOUD_PROVIDERS.gce, ...ccmProps });
    return Findings.of(chart).map(({ severity, rule, subject }) => `${severity} ${rule} ${subject}`);
  };
  const routes = { podNetwork: PodNetwork.cloudRoutes({ podCidrs }) };
  const awsRoutes = { ...routes, cloudProvider: CLOUD_PROVIDERS.aws };

  test.each([
    [{ podCidrs, allocateNodeCidrs: false, clusterName: 'dev.k8s.local' }, routes, []],
    [{ podCidrs }, awsRoutes, []],
    [{ podCidrs }, routes, ['error cidr-conflict allocate-node-cidrs']],
    [{ podCidrs: ['10.9.0.0/16'] }, awsRoutes, ['error cidr-conflict cluster-cidr']],
    [{ allocateNodeCidrs: false }, awsRoutes, ['warning cidr-conflict allocate-node-cidrs']],
    [{ clusterName: 'other' }, {}, ['warning cluster-name-conflict cluster-name']],
    [{}, undefined, ['warning ccm-missing cloud-controller-manager']],
  ])('%j gives its findings (%#)', (props, ccmProps, expected) => {
    expect(both(props, ccmProps)).toEqual(expected);
  });

  test('its absence from a complete cluster is an error', () => {
    expect(both({}, undefined, clusterAt('1.34', { complete: true }))).toEqual(['error ccm-missing cloud-controller-manager']);
  });
});

describe('a catalog file', () => {
  const table = binaryTable('kube-controller-manager');
  const newest = entryAt(table, 'kube-controller-manager', table.releases.at(-1));
  const withFile = (content, flags) => {
    const file = join(mkdtempSync(join(tmpdir(), 'catalog-')), 'entry.json');
    writeFileSync(file, content);
    return kcm({ cluster: clusterAt('1.40', { catalogFiles: [file] }), flags });
  };
  const entry = JSON.stringify({ ...newest, release: { ...newest.release, version: '1.40.0' }, flags: { 'brand-new': { type: 'int' } } });

  test('makes a release past the catalog certain', () => {
    expect(kcm({ flags: { 'brand-new': 1 } }, '1.40').rules).toEqual(['warning release-unverified', 'warning flag-unknown']);
    expect(withFile(Buffer.from(`\ufeff${entry}`, 'utf16le'), { 'brand-new': 1 }).findings).toEqual([]);
    expectRefusal(withFile(entry, { profiling: true }), 'flag-removed', '1.40');
  });

  test.each([['{', 'JSON'], ['{}', 'formatVersion'], ['{"formatVersion":2}', 'format version 2']])('that holds %s is refused', (content, mention) => {
    expectRefusal(withFile(content, {}), 'prop-invalid', mention);
  });
});
