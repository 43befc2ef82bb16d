import { escapeReferences } from './env-references';
import { KubeObject } from './object';

/** What one concern, such as credentials or configuration, adds to a pod. */
export interface PodParts {
  readonly env?: readonly KubeObject[];
  readonly volumes?: readonly KubeObject[];
  readonly volumeMounts?: readonly KubeObject[];
}

export interface MountedFile extends PodParts {
  readonly path: string;
}

// Not under /etc/kubernetes, which people mount from the host.
const MOUNT_ROOT = '/etc/cluster-constructs';

export function mountFile(volume: string, file: string, source: KubeObject): MountedFile {
  const mountPath = `${MOUNT_ROOT}/${volume}`;
  return { path: `${mountPath}/${file}`, volumes: [{ name: volume, ...source }], volumeMounts: [{ name: volume, mountPath, readOnly: true }] };
}

export function mountSecretKey(volume: string, file: string, secret: { readonly name: string; readonly key: string }): MountedFile {
  return mountFile(volume, file, { secret: { secretName: secret.name, items: [{ key: secret.key, path: file }] } });
}

/** Projects the token ourselves: the webhook that would inject it cannot run before nodes are initialised. */
export function mountToken(volume: string, audience: string): MountedFile {
  return mountFile(volume, 'token', { projected: { sources: [{ serviceAccountToken: { audience, expirationSeconds: 3600, path: 'token' } }] } });
}

export function variables(values: Readonly<Record<string, string | undefined>>): KubeObject[] {
  return Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [{ name, value: escapeReferences(value) }]));
}

export function secretVariable(name: string, secret: { readonly name: string; readonly key: string }): KubeObject {
  return { name, valueFrom: { secretKeyRef: { name: secret.name, key: secret.key } } };
}

export function joinParts(...parts: (PodParts | undefined)[]): Required<PodParts> {
  return {
    env: parts.flatMap((part) => part?.env ?? []),
    volumes: parts.flatMap((part) => part?.volumes ?? []),
    volumeMounts: parts.flatMap((part) => part?.volumeMounts ?? []),
  };
}
