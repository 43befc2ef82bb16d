/** Any object of a manifest. Patches and other people's files can hold anything, so fields are read through the helpers below. */
export type KubeObject = Record<string, unknown>;

export type Path = readonly (string | number)[];

export interface Location {
  readonly object: KubeObject;
  readonly path: Path;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(root: unknown, ...path: Path): unknown {
  let value = root;
  for (const step of path) {
    if (typeof value !== 'object' || value === null) return undefined;
    value = (value as Record<string | number, unknown>)[step];
  }
  return value ?? undefined;
}

export function textAt(root: unknown, ...path: Path): string | undefined {
  const value = valueAt(root, ...path);
  return typeof value === 'string' ? value : undefined;
}

export function listAt(root: unknown, ...path: Path): readonly unknown[] {
  const value = valueAt(root, ...path);
  return Array.isArray(value) ? value : [];
}

export function recordAt(root: unknown, ...path: Path): Readonly<Record<string, unknown>> {
  const value = valueAt(root, ...path);
  return isRecord(value) ? value : {};
}

export function below(location: Location, ...path: Path): Location {
  return { object: location.object, path: [...location.path, ...path] };
}

export function locate(object: KubeObject, ...path: Path): Location {
  return { object, path };
}

export function read(location: Location, ...path: Path): unknown {
  return valueAt(valueAt(location.object, ...location.path), ...path);
}

export function nameOf(object: KubeObject): string | undefined {
  return textAt(object, 'metadata', 'name');
}

export function namespaceOf(object: KubeObject): string | undefined {
  return textAt(object, 'metadata', 'namespace');
}

export function groupOf(object: KubeObject): string {
  const apiVersion = textAt(object, 'apiVersion') ?? '';
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

export function describeObject(object: KubeObject): string {
  return [textAt(object, 'kind'), nameOf(object)].filter(Boolean).join(' ') || 'the document';
}

/** A deep copy without unset keys, so that every host writes the same object. */
export function withoutUnset<T>(value: T): T {
  if (Array.isArray(value)) return value.map(withoutUnset) as T;
  if (!isRecord(value)) return value;
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) {
    const item = copy[key];
    if (item === undefined || item === null) delete copy[key];
    else if (typeof item === 'object') copy[key] = withoutUnset(item);
  }
  return copy as T;
}

export function annotated(object: KubeObject, annotations: Readonly<Record<string, string>>): KubeObject {
  if (Object.keys(annotations).length === 0) return object;
  return { ...object, metadata: { ...recordAt(object, 'metadata'), annotations: { ...annotations, ...recordAt(object, 'metadata', 'annotations') } } };
}

export function nonEmpty<T extends object>(collection: T | undefined): T | undefined {
  return collection !== undefined && Object.keys(collection).length > 0 ? collection : undefined;
}
