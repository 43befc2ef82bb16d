import { effectiveGates, gateEnabled } from '../../../src/addons/control-plane/effective-gates';
import { API, componentOf, judge, KCM, KUBELET, PROXY, SCHEDULER, testLines } from './judge';

describe('names and locks', () => testLines([
  [KCM, '1.34.3', '--feature-gates=DisableCloudProviders=true', 'error gate-removed', 'removed in kube-controller-manager 1.33,'],
  [KCM, '1.25.3', '--feature-gates=ImageVolume=true', 'error gate-too-new', 'move to 1.31 or later'],
  [KCM, '1.34.3', '--feature-gates=SidecarContainer=true', 'error gate-unknown', 'did you mean SidecarContainers'],
  [KCM, '1.34.3', '--feature-gates=SidecarContainers=false', 'error gate-locked', 'since 1.33'],
  [KCM, '1.34.3', '--feature-gates=AllowServiceLBStatusOnNonLB=false', 'warning gate-deprecated'],
  [KUBELET, '1.34.3', '--feature-gates=SidecarContainers=true'],
  [KUBELET, '1.34.3', '--feature-gates=SidecarContainers=false', 'error gate-locked'],
  [PROXY, '1.34.3', '--feature-gates=NoSuchThing=true', 'error gate-unknown'],
  [PROXY, '1.34.3', '--config=c.yaml --feature-gates=NoSuchThing=true', 'warning flag-ineffective', 'featureGates'],
]));

describe('syntax and repeats', () => testLines([
  [API, '1.34.3', '--feature-gates=kube:SidecarContainers=true'],
  [API, '1.34.3', '--feature-gates=kube:SidecarContainers=false', 'error gate-locked'],
  [API, '1.34.3', '--feature-gates=kube:SidecarContainers=true,NodeSwap=true', 'error flag-conflict'],
  [API, '1.34.3', '--feature-gates=wardle:NodeSwap=true', 'error flag-value', 'kube:'],
  [API, '1.30.3', '--feature-gates=kube:NodeSwap=true', 'error gate-unknown', 'write NodeSwap'],
  [KUBELET, '1.34.3', '--feature-gates=kube:NodeSwap=true', 'error gate-unknown', 'no kube: prefix'],
  [KCM, '1.34.3', ['--feature-gates=NodeSwap=true, ']],
  [KCM, '1.29.4', ['--feature-gates=NodeSwap=true, '], 'error flag-value', 'stray space'],
  [KCM, '1.25.3', '--feature-gates=PodSecurity=false,PodSecurity=true'],
  [KCM, '1.25.3', '--feature-gates=PodSecurity=false --feature-gates=PodSecurity=true', 'error gate-locked'],
  [KUBELET, '1.25.3', '--feature-gates=PodSecurity=false --feature-gates=PodSecurity=true'],
]));

describe('dependencies', () => testLines([
  [SCHEDULER, '1.35.4', '--feature-gates=GangScheduling=true', 'error gate-dependency', 'also set GenericWorkload=true'],
  [SCHEDULER, '1.35.4', '--feature-gates=GangScheduling=true --feature-gates=GenericWorkload=true'],
  [KCM, '1.35.4', '--feature-gates=UserNamespacesSupport=false', 'error gate-dependency', 'also set ProcMountType=false'],
  [KCM, '1.34.3', '--feature-gates=UserNamespacesSupport=false'],
  [KCM, '1.37.2', '--feature-gates=AllAlpha=true', 'error gate-dependency', 'AllAlpha=true'],
  [KUBELET, '1.35.4', '--config=c.yaml --feature-gates=GangScheduling=true', 'warning gate-dependency'],
  [SCHEDULER, '1.35.4', '--feature-gates=GangScheduling=true --feature-gates=${MORE}', 'warning not-checked'],
]));

describe('emulation', () => testLines([
  [KCM, '1.34.3', '--emulated-version=1.31 --feature-gates=SidecarContainers=false'],
  [KCM, '1.34.3', '--emulated-version=kube=v1.33.0'],
  [KCM, '1.34.3', '--emulated-version=1.31 --feature-gates=EnvFiles=false', 'error gate-too-new', 'emulating 1.31'],
  [KCM, '1.34.3', '--emulated-version=1.30', 'error flag-value', '1.31, 1.32, 1.33 or 1.34'],
  [KCM, '1.34.3', '--emulated-version=1.33.1', 'error flag-value', 'patch'],
  [KCM, '1.34.3', '--emulated-version=1.33 --emulated-version=1.33', 'error flag-value', 'more than one'],
  [KCM, '1.34.3', '--emulated-version=${MINOR} --feature-gates=SidecarContainers=false', 'warning not-checked'],
  [KCM, '1.30.3', '--emulated-version=1.30', 'error flag-too-new', '1.31'],
]));

describe('a patch later than the probed one', () => testLines([
  [API, '1.29.10', '--feature-gates=StrictCostEnforcementForVAP=true', 'warning gate-too-new', 'after 1.29.4 may have it'],
  [API, '1.29.4', '--feature-gates=StrictCostEnforcementForVAP=true', 'error gate-too-new'],
  [API, '1.29.10', '--feature-gates=ImageVolume=true', 'error gate-too-new'],
  [API, '1.29.10', '--feature-gates=NoSuchThing=true', 'error gate-unknown'],
  [API, '1.29.10', '--feature-gates=PodSecurity=true', 'error gate-removed'],
]));

test('a gate given by name wins over AllBeta, which wins over the default', () => {
  const component = componentOf(KCM, '1.29.4', '--feature-gates=SidecarContainers=true,AllBeta=false');
  expect(['SidecarContainers', 'DisableCloudProviders', 'APIListChunking', 'NoSuchThing'].map((name) => gateEnabled(component, name))).toEqual([true, false, true, undefined]);
  expect(effectiveGates(componentOf(KCM, '1.29.4', '--feature-gates=${ALL}'))).toBeUndefined();
});

test('with no version, gates are said to be unchecked', () => {
  expect(judge(KCM, undefined, '--feature-gates=kube:Anything=true --cloud-provider=aws --no-such=1').rules).toEqual(['warning not-checked']);
});
