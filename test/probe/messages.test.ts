import {
  configuredControllers, deprecatedFlags, gateAnswers, gatesInMetrics, loggedFlags, reportedVersion, unknownControllers, unknownFlag, valueError,
} from '../../src/probe/messages';

test('logged flags', () => {
  const log = 'I0101 1 flags.go:64] FLAG: --a-b="[x,y]"\nI0101 1 flags.go:64] FLAG: --c_d="say \\"hi\\""\nI0101 1 other.go:1] starting\n';
  expect(Object.fromEntries(loggedFlags(log))).toEqual({ 'a-b': '[x,y]', 'c_d': 'say "hi"' });
});

test('deprecated and unknown flags', () => {
  expect(deprecatedFlags('Flag --port has been deprecated, see\nFlag --a-b has been deprecated, too')).toEqual(['port', 'a-b']);
  expect(unknownFlag('Error: unknown flag: --a_b\n')).toBe('a_b');
});

test.each([
  String.raw`Error: invalid argument "@\"" for "--port" flag: strconv.ParseInt: parsing`,
  String.raw`"command failed" err="failed to parse kubelet flag: invalid argument \"@\\\"\" for \"--port\" flag: strconv.ParseInt: parsing`,
])('the cause in %s', (output) => {
  expect(valueError(output)).toBe('strconv.ParseInt: parsing');
});

test('answers about gates', () => {
  expect(gateAnswers([
    'W0101 feature_gate.go:1] Setting GA feature gate Old=true. It will be removed in a future release.',
    'I0101 feature_gate.go:1] "Warning: setting deprecated feature gate. It will be removed in a future release." featureGate="Going" value=true',
    'err="[unrecognized feature gate: Nope, cannot set feature gate Fixed to true, feature is locked to false, '
    + 'cannot set feature gate New to true, feature is PreAlpha at emulated version 1.31, A is enabled, but depends on features that are disabled: [B C]]"',
  ].join('\n'))).toEqual({
    refused: ['Nope', 'New'],
    lockedTo: new Map([['Fixed', false]]),
    stages: new Map([['Old', 'GA'], ['Going', 'DEPRECATED']]),
    unmet: [['A', 'B'], ['A', 'C']],
  });
});

test('gates in metrics, where no stage means GA', () => {
  const metrics = '# HELP kubernetes_feature_enabled\nkubernetes_feature_enabled{name="A",stage=""} 1\nkubernetes_feature_enabled{name="B",stage="BETA"} 0\n';
  expect(Object.fromEntries(gatesInMetrics(metrics))).toEqual({ A: { stage: 'GA', default: true }, B: { stage: 'BETA', default: false } });
});

test('controllers', () => {
  expect(unknownControllers(String.raw`["a" is not in the list of known controllers, \"b-c\" is not in the list of known controllers]`)).toEqual(['a', 'b-c']);
  expect(configuredControllers('{"config":{"Generic":{"Controllers":["job-controller"]}}}')).toEqual(['job-controller']);
});

test.each([
  ['Kubernetes v1.34.3\n', '1.34.3'],
  ['Kubernetes v1.30.2-eks-1552ad0\n', '1.30.2'],
  ['Kubernetes v0.0.0-master+$Format:%H$\n', undefined],
  ['unknown flag: --version\n', undefined],
])('the version in %j', (output, version) => {
  expect(reportedVersion(output)).toBe(version);
});
