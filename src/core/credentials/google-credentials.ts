import { joinParts, mountSecretKey, PodParts, variables } from '../kube/pod-parts';
import { matching } from '../props/shape';
import { SecretKeyRef } from './secret-key';

export const GOOGLE_PROJECT = /^(?:[a-z][a-z0-9.-]*:)?[a-z][a-z0-9-]*[a-z0-9]$|^\d+$/;
export const GOOGLE_ZONE = /^[a-z]+(?:-[a-z0-9]+)*\d-[a-z][a-z0-9]*$/;

export const googleProject = matching(GOOGLE_PROJECT, 'a Google Cloud project id, such as "my-project"');
export const googleZone = matching(GOOGLE_ZONE, 'a zone, such as "us-east1-b"');

export function googlePodParts(credentialsFile: SecretKeyRef | undefined): PodParts | undefined {
  if (!credentialsFile) return undefined;
  const file = mountSecretKey('google-credentials', 'credentials.json', credentialsFile);
  return joinParts(file, { env: variables({ GOOGLE_APPLICATION_CREDENTIALS: file.path }) });
}
