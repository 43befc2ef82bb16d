import { definition, object, oneOf, text } from './schema';

const referenceFields = { name: text, namespace: text, external: text };
const reference = { ...object(referenceFields), oneOf: [{ required: ['name'] }, { required: ['external'] }] };

function kind(service: string, name: string, ...spec: Parameters<typeof object>) {
  return definition(`${service}.cnrm.cloud.google.com`, name, { v1beta1: object(...spec) });
}

/** The fields of Config Connector's kinds that a mesh needs. */
export const configConnectorKinds = [
  kind('serviceusage', 'Service', { resourceID: text, projectRef: reference }),
  kind('serviceusage', 'ServiceIdentity', { resourceID: text, projectRef: reference }, ['projectRef']),
  kind('iam', 'IAMPolicyMember', {
    member: text,
    memberFrom: object({ serviceIdentityRef: object({ name: text, namespace: text }, ['name']) }),
    role: text,
    resourceRef: object({ ...referenceFields, apiVersion: text, kind: text }, ['kind']),
  }, ['role', 'resourceRef']),
  kind('gkehub', 'GKEHubMembership', {
    resourceID: text,
    location: text,
    endpoint: object({ gkeCluster: object({ resourceRef: reference }) }),
    authority: object({ issuer: text }),
  }, ['location']),
  kind('gkehub', 'GKEHubFeature', { resourceID: text, location: text, projectRef: reference }, ['location', 'projectRef']),
  kind('gkehub', 'GKEHubFeatureMembership', {
    projectRef: reference,
    location: text,
    featureRef: reference,
    membershipRef: reference,
    membershipLocation: text,
    mesh: object({ management: oneOf('MANAGEMENT_AUTOMATIC', 'MANAGEMENT_MANUAL') }),
  }, ['projectRef', 'location', 'featureRef', 'membershipRef']),
];
