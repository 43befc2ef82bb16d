import { KubeObject, nameOf, namespaceOf, textAt } from './object';

/** Objects that are applied to one cluster, and so can refer to each other. */
export class Bundle {
  private readonly byKind = new Map<string, KubeObject[]>();
  private readonly byName = new Map<string, KubeObject[]>();

  public constructor(public readonly objects: readonly KubeObject[]) {
    for (const object of objects) {
      const kind = textAt(object, 'kind') ?? '';
      append(this.byKind, kind, object);
      append(this.byName, `${kind}/${nameOf(object)}`, object);
    }
  }

  public ofKind(kind: string): readonly KubeObject[] {
    return this.byKind.get(kind) ?? [];
  }

  public named(kind: string, name: string | undefined, namespace?: string): readonly KubeObject[] {
    return (this.byName.get(`${kind}/${name}`) ?? []).filter((object) => sameNamespace(namespaceOf(object), namespace));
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
