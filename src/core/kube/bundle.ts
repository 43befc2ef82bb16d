import { KubeObject, nameOf, namespaceOf, textAt } from './object';

/** Objects that are applied to one cluster, and so can refer to each other. */
export class Bundle {
  private readonly byKind = new Map<string, KubeObject[]>();
  private readonly byName = new Map<string, Map<string | undefined, KubeObject>>();

  /** @param whole The rest of the input, when these are one file's objects. A name is looked for in its own file first. */
  public constructor(public readonly objects: readonly KubeObject[], public readonly whole?: Bundle) {
    for (const object of objects) {
      const kind = textAt(object, 'kind') ?? '';
      const key = `${kind}/${nameOf(object)}`;
      append(this.byKind, kind, object);
      this.byName.set(key, (this.byName.get(key) ?? new Map()).set(namespaceOf(object), object));
    }
  }

  public ofKind(kind: string): readonly KubeObject[] {
    return this.byKind.get(kind) ?? [];
  }

  public named(kind: string, name: string | undefined, namespace?: string): KubeObject | undefined {
    const candidates = name === undefined ? undefined : this.byName.get(`${kind}/${name}`);
    const found = candidates?.get(namespace) ?? (namespace === undefined ? candidates?.values().next().value : candidates?.get(undefined));
    return found ?? this.whole?.named(kind, name, namespace);
  }
}

/** An unset namespace is chosen at apply time, so it may be any. */
export function sameNamespace(left: string | undefined, right: string | undefined): boolean {
  return left === undefined || right === undefined || left === right;
}

export function append<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}
