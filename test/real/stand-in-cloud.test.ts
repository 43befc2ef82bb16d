import { Cloud } from './support/google/cloud';

const API = { service: 'mesh.googleapis.com' };
const FEATURE = { name: 'servicemesh', location: 'global' };
const FEATURE_MEMBERSHIP = { location: 'global', feature: 'servicemesh', membership: 'prod', membershipLocation: 'us-central1' };

let cloud: Cloud;

function register(project = 'demo') {
  const { id } = cloud.create('Cluster', { project, name: 'prod', location: 'us-central1' });
  return cloud.create('Membership', {
    membershipId: 'prod',
    location: 'us-central1',
    endpoint: { gkeCluster: { resourceLink: `//container.googleapis.com/${id}` } },
    authority: { issuer: `https://container.googleapis.com/v1/${id}` },
  });
}

beforeEach(() => {
  cloud = new Cloud();
});

test('a membership or a feature before the API is refused', () => {
  expect(() => register()).toThrow('needs demo/mesh.googleapis.com first');
  expect(() => cloud.create('Feature', FEATURE)).toThrow('needs demo/mesh.googleapis.com first');
});

describe('with the API on', () => {
  beforeEach(() => void cloud.create('Service', API));

  test('a feature membership before its feature and its membership is refused', () => {
    expect(() => cloud.create('FeatureMembership', FEATURE_MEMBERSHIP)).toThrow(/needs .*features\/servicemesh and .*memberships\/prod first/);
  });

  test("a feature membership that leaves out a regional membership's location is refused", () => {
    register();
    cloud.create('Feature', FEATURE);

    expect(() => cloud.create('FeatureMembership', { ...FEATURE_MEMBERSHIP, membershipLocation: undefined })).toThrow('locations/global/memberships/prod first');
  });

  test('a cluster of another project is refused before its grants', () => {
    expect(() => register('tenant')).toThrow('tenant/roles/gkehub.serviceAgent');
  });

  test('a membership cannot be deleted before its feature membership', () => {
    const { id } = register();
    cloud.create('Feature', FEATURE);
    cloud.create('FeatureMembership', FEATURE_MEMBERSHIP);

    expect(() => cloud.delete(id)).toThrow('still needed by FeatureMembership');
  });
});
