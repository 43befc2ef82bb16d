import { imageTable } from '../../src/catalog/images';
import { autoscaler, AUTOSCALER_PROVIDERS, ccm, CLOUD_PROVIDERS, expectRefusal } from '../support/synth';

const FIRST_MINORS = { gce: 26, aws: 24, azure: 27, openstack: 26, vsphere: 28 };
const minorsFrom = (first) => Array.from({ length: 38 - first }, (_, index) => `1.${first + index}`);
const EXPECTED_WARNINGS = ['warning image-no-digest', 'warning release-unverified'];
const unexpected = ({ rules }) => rules.filter((rule) => !EXPECTED_WARNINGS.includes(rule));

describe.each(Object.entries(CLOUD_PROVIDERS))('the cloud controller manager for %s', (cloud, cloudProvider) => {
  test.each(minorsFrom(FIRST_MINORS[cloud]))('passes on %s', (version) => {
    expect(unexpected(ccm({ cloudProvider }, version))).toEqual([]);
  });

  test('passes at every published tag', () => {
    for (const version of Object.keys(imageTable(`${cloud}-cloud-controller-manager`).tags)) {
      expect([version, unexpected(ccm({ cloudProvider, version }, cloud === 'gce' ? `1.${version.slice(1, 3)}` : version))]).toEqual([version, []]);
    }
  });

  test('says which versions it has', () => {
    expectRefusal(ccm({ cloudProvider }, '1.23'), 'release-unavailable', `1.${FIRST_MINORS[cloud]} to 1.37`);
  });
});

describe.each(Object.entries(AUTOSCALER_PROVIDERS))('the autoscaler for %s', (_, cloudProvider) => {
  test.each(minorsFrom(20).slice(0, -1))('has no finding on %s', (version) => {
    expect(autoscaler({ cloudProvider }, version).findings).toEqual([]);
  });

  test('has one warning and no digest on 1.37', () => {
    const { container, findings } = autoscaler({ cloudProvider }, '1.37');
    expect(container.image).toBe('registry.k8s.io/autoscaling/cluster-autoscaler:v1.37.0');
    expect(findings).toEqual([expect.objectContaining({ severity: 'warning', message: expect.stringContaining('facts of 1.36') })]);
  });
});

test('past the catalog a release must be named, and unknown flags are then warnings', () => {
  expectRefusal(autoscaler({}, '1.38'), 'release-unavailable', 'version');
  expect(autoscaler({ version: 'v1.38.0', flags: { 'brand-new': 1 } }, '1.38').rules).toEqual(['warning release-unverified', 'warning flag-unknown']);
  expectRefusal(autoscaler({ version: 'v1.38.0', flags: { 'max-empty-bulk-delete': 1 } }, '1.38'), 'flag-removed', '1.33');
});
