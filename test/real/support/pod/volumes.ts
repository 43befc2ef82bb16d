import { posix } from 'node:path';
import { Manifest } from '../kubectl';
import { Objects } from '../objects';
import { dataOf, fieldOf, keyOf } from './environment';

type File = [path: string, content: string];

/** Every file that the container's mounts show, by its path in the container. */
export async function mountedFiles(objects: Objects, pod: Manifest, { volumeMounts = [] }: Manifest): Promise<File[]> {
  const files: File[] = [];
  for (const { name, mountPath, subPath } of volumeMounts) {
    const inVolume = await filesOf(objects, pod, pod.spec.volumes.find((volume: Manifest) => volume.name === name));
    if (subPath) files.push([mountPath, keyOf(Object.fromEntries(inVolume), subPath)]);
    else files.push(...inVolume.map(([path, content]): File => [posix.join(mountPath, path), content]));
  }
  return files;
}

async function filesOf(objects: Objects, pod: Manifest, source: Manifest): Promise<File[]> {
  const { configMap, secret, projected, downwardAPI, serviceAccountToken } = source;
  if (configMap) return chosen(await dataOf(objects, pod, 'ConfigMap', configMap.name), configMap.items);
  if (secret) return chosen(await dataOf(objects, pod, 'Secret', secret.secretName ?? secret.name), secret.items);
  if (projected) return (await Promise.all<File[]>(projected.sources.map((each: Manifest) => filesOf(objects, pod, each)))).flat();
  if (downwardAPI) return downwardAPI.items.map(({ path, fieldRef }: Manifest) => [path, fieldOf(pod, fieldRef)]);
  if (serviceAccountToken) return [[serviceAccountToken.path, await boundToken(objects, pod, serviceAccountToken)]];
  throw new Error(`the pod runner does not know the volume ${JSON.stringify(source)}`);
}

function chosen(data: Record<string, string>, items?: Manifest[]): File[] {
  return items?.map(({ key, path }) => [path, keyOf(data, key)]) ?? Object.entries(data);
}

function boundToken(objects: Objects, { metadata: { name, namespace, uid }, spec }: Manifest, { audience, expirationSeconds }: Manifest): Promise<string> {
  const boundObjectRef = { apiVersion: 'v1', kind: 'Pod', name, uid };
  return objects.token(spec.serviceAccountName, namespace, { audiences: audience && [audience], expirationSeconds, boundObjectRef });
}
