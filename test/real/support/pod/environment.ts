import { Manifest } from '../kubectl';
import { named, Objects } from '../objects';

/** Kubernetes' rule: `$$` is one `$`, and a name that is not set stays as written. */
export function expand(text: string, variables: Record<string, string>): string {
  return text.replace(/\$\$|\$\(([^)]*)\)/g, (whole, name) => (name === undefined ? '$' : Object.hasOwn(variables, name) ? variables[name] : whole));
}

export function fieldOf(pod: Manifest, { fieldPath }: Manifest): string {
  const value = fieldPath.split('.').reduce((parent: Manifest, key: string) => parent?.[key], pod);
  if (typeof value !== 'string') throw new Error(`the pod has no ${fieldPath}`);
  return value;
}

/** The keys of a ConfigMap or a Secret beside the pod. */
export async function dataOf(objects: Objects, pod: Manifest, kind: 'ConfigMap' | 'Secret', name: string): Promise<Record<string, string>> {
  const { data = {} } = await objects.get(named('v1', kind, name, pod.metadata.namespace));
  return kind === 'ConfigMap' ? data : Object.fromEntries(Object.keys(data).map((key) => [key, Buffer.from(data[key], 'base64').toString()]));
}

export function keyOf(data: Record<string, string>, key: string): string {
  if (!Object.hasOwn(data, key)) throw new Error(`the pod needs the key ${key}, and there are only: ${Object.keys(data).join(', ')}`);
  return data[key];
}

export async function environmentOf(objects: Objects, pod: Manifest, { env = [], envFrom }: Manifest): Promise<Record<string, string>> {
  if (envFrom) throw new Error('the pod runner does not know envFrom');
  // With no kube-proxy, the kubernetes Service is the API server itself.
  const variables: Record<string, string> = { KUBERNETES_SERVICE_HOST: '127.0.0.1', KUBERNETES_SERVICE_PORT: String(objects.plane.port) };
  for (const { name, value = '', valueFrom } of env) variables[name] = valueFrom ? await referenced(objects, pod, valueFrom) : expand(value, variables);
  return variables;
}

async function referenced(objects: Objects, pod: Manifest, source: Manifest): Promise<string> {
  const { fieldRef, secretKeyRef, configMapKeyRef } = source;
  if (fieldRef) return fieldOf(pod, fieldRef);
  if (secretKeyRef) return keyOf(await dataOf(objects, pod, 'Secret', secretKeyRef.name), secretKeyRef.key);
  if (configMapKeyRef) return keyOf(await dataOf(objects, pod, 'ConfigMap', configMapKeyRef.name), configMapKeyRef.key);
  throw new Error(`the pod runner does not know ${JSON.stringify(source)}`);
}
