import { autoscaler, ccm, CONTAINER, expectRefusal, patch } from '../support/synth';

describe('flags', () => {
  test('take every kind of value, sorted by name', () => {
    const { args, findings } = autoscaler({ flags: { 'max-nodes-total': 200, 'profiling': false, 'balancing-label': ['b', 'a'], 'bypassed-scheduler-names': ['x', 'y'] } });
    expect(args.slice(0, 3)).toEqual(['--balancing-label=b', '--balancing-label=a', '--bypassed-scheduler-names=x,y']);
    expect(args).toEqual(expect.arrayContaining(['--max-nodes-total=200', '--profiling=false']));
    expect(findings).toEqual([]);
  });

  test('replace a default, but not a typed prop', () => {
    expect(ccm({ flags: { 'cluster-name': 'other' } }).args).toContain('--cluster-name=other');
    expectRefusal(autoscaler({ scanInterval: '5s', flags: { scan_interval: '6s' } }), 'prop-conflict', 'both scanInterval and flags');
  });

  test.each([['1.32', true], ['1.33', false]])('scoped to 1.32 and earlier, on %s', (version, present) => {
    const { args, findings } = autoscaler({ versionedFlags: [{ maxVersion: '1.32', flags: { 'max-empty-bulk-delete': 20 } }] }, version);
    expect(args.includes('--max-empty-bulk-delete=20')).toBe(present);
    expect(findings).toEqual([]);
  });

  test('are scoped by the release that runs, to the patch', () => {
    const versionedFlags = [{ minVersion: '1.33.1', flags: { 'force-delete-failed-nodes': true } }];
    expect(autoscaler({ versionedFlags, version: 'v1.33.0' }).args.join()).not.toContain('force-delete');
    expect(autoscaler({ versionedFlags, version: 'v1.33.1' }).args.join()).toContain('force-delete');
  });

  test('can be omitted, and the defaults that then hold are judged', () => {
    expect(ccm({ omitFlags: ['cluster-name'] }).args.join()).not.toContain('cluster-name');
    expectRefusal(ccm({ omitFlags: ['configure-cloud-routes'] }), 'cidr-invalid', '(its default)');
    expect(ccm({ omitFlags: ['clustr-name'] }).findings[0].fix).toContain('did you mean cluster-name');
  });
});

describe('patches', () => {
  test('change the object', () => {
    expect(autoscaler({ patches: [patch('Deployment', 'add', '/spec/minReadySeconds', 5)] }).workload.spec.minReadySeconds).toBe(5);
  });

  test('that miss are errors', () => {
    expectRefusal(autoscaler({ patches: [patch('DaemonSet', 'add', '/a', 1)] }), 'patch-failed', 'Deployment cluster-autoscaler');
    expectRefusal(autoscaler({ patches: [patch('Deployment', 'replace', '/spec/nope', 1)] }), 'patch-failed', '/spec/nope');
  });

  test('cannot hide the component behind another image and command', () => {
    const patches = [patch('Deployment', 'replace', `${CONTAINER}/image`, 'example.com/x:latest'), patch('Deployment', 'replace', `${CONTAINER}/command`, ['/x'])];
    expectRefusal(autoscaler({ patches }), 'image-floating', 'latest');
  });
});

describe('waivers', () => {
  const flags = { nope: 1, other: 2 };

  test('excuse one subject and leave the rest', () => {
    const result = autoscaler({ flags, waivers: [{ rule: 'flag-unknown', subject: '--nope', reason: 'Our build has it.' }] });
    expectRefusal(result, 'flag-unknown', '--other');
    expect(result.workload.metadata.annotations['cluster-constructs/waivers']).toContain('Our build has it.');
  });

  test('that excuse nothing are reported once', () => {
    expect(autoscaler({ waivers: [{ rule: 'flag-unknown', reason: 'Old.' }] }).rules).toEqual(['warning waiver-unused']);
  });

  test('need a real rule and a reason', () => {
    expectRefusal(autoscaler({ waivers: [{ rule: 'flag-unknwn', reason: 'x' }] }), 'waiver-invalid', 'did you mean flag-unknown');
    expectRefusal(autoscaler({ waivers: [{ rule: 'flag-unknown', reason: ' ' }] }), 'waiver-invalid', 'no reason');
  });
});
