import { imageTable } from '../../src/catalog/images';
import { ccm, CLOUD_PROVIDERS, expectRefusal } from '../support/synth';

const AWS = 'registry.k8s.io/provider-aws/cloud-controller-manager';
const { tags } = imageTable('aws-cloud-controller-manager');
const OTHER_DIGEST = `sha256:${'a'.repeat(64)}`;

test('a staging branch is refused even with a digest, and the fix is the release', () => {
  const { errors } = ccm({ cloudProvider: CLOUD_PROVIDERS.gce, image: `gcr.io/k8s-staging-cloud-provider-gcp/cloud-controller-manager:master@${OTHER_DIGEST}` });
  expect(errors.map(({ rule }) => rule)).toEqual(['image-staging', 'image-floating']);
  for (const { fix } of errors) expect(fix).toContain('registry.k8s.io/cloud-provider-gcp/cloud-controller-manager:v34.2.0@sha256:');
});

test.each([
  [AWS, 'image-floating', 'no tag'],
  [`${AWS}:latest`, 'image-floating', 'latest'],
  [`${AWS}:v1.34`, 'image-floating', 'v1.34'],
  [`${AWS}:release-1.34`, 'image-floating', 'release-1.34'],
  ['k8s.gcr.io/provider-aws/cloud-controller-manager:v1.34.3', 'image-frozen', 'k8s.gcr.io'],
  [`${AWS}:v1.34.1`, 'image-unpublished', 'v1.34.3'],
  [`${AWS}:1.34.3`, 'image-unpublished', '"v"'],
  [`${AWS}:v1.34.3@${tags['v1.25.15'].digest}`, 'image-digest-mismatch', 'digest of v1.25.15'],
  [`${AWS}:v1.34.3@${OTHER_DIGEST}`, 'image-digest-mismatch', tags['v1.34.3'].digest],
  ['example.com/CCM:v1.34.3', 'image-invalid', 'lower-case'],
])('%s is refused', (image, rule, mention) => {
  expectRefusal(ccm({ image }), rule, mention);
});

test('Azure on the wrong side of its move is refused', () => {
  const image = 'mcr.microsoft.com/oss/v2/kubernetes/azure-cloud-controller-manager:v1.31.12';
  expectRefusal(ccm({ cloudProvider: CLOUD_PROVIDERS.azure, image }, '1.31'), 'image-unpublished', 'mcr.microsoft.com/oss/kubernetes/');
});

test.each([
  [{ image: `${AWS}:v1.34.3` }, ['warning image-no-digest']],
  [{ image: `${AWS}@${tags['v1.34.3'].digest}` }, []],
  [{ image: `example.com/ccm:build-7@${OTHER_DIGEST}` }, ['warning release-unverified']],
  [{ image: `example.com/ccm:0.1.0@${OTHER_DIGEST}` }, ['warning release-unverified']],
  [{ image: `example.com/ccm:build-7@${OTHER_DIGEST}`, version: 'v1.34.3' }, []],
])('%j gives %j', (props, rules) => {
  expect(ccm(props).rules).toEqual(rules);
});

test('version and image may not disagree', () => {
  expectRefusal(ccm({ image: `${AWS}:v1.34.3`, version: 'v1.34.2' }), 'prop-conflict', 'image is release 1.34.3');
});
