import { definition, list, object, oneOf, text } from './schema';

const spec = object({ type: oneOf('managed_service'), channel: oneOf('regular', 'rapid', 'stable') });
const status = object({ conditions: list(object({ type: text, status: text, reason: text, message: text, lastTransitionTime: text })) });

export const controlPlaneRevision = definition('mesh.cloud.google.com', 'ControlPlaneRevision', { v1beta1: spec, v1alpha1: spec }, status);
