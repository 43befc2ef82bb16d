import { isRecord, KubeObject } from '../core/kube/object';
import { pendingValue } from '../core/placeholder';
import { RuleId } from '../core/rules';

/** Rules that cannot decide in a preview. */
export interface Doubts {
  /** For this object. */
  readonly own: Set<RuleId>;
  /** For any object, since it may be one that refers to this. */
  readonly shared: Set<RuleId>;
}

const PENDING = pendingValue(0);

/** The rules allow for pending text in an argument or an image, but would take an unknown list for an empty one. */
const STAND_INS: readonly [RegExp, unknown][] = [
  [/\/containers\/\d+\/(args|command)$/, [PENDING]],
  [/\/containers\/\d+$/, { image: PENDING, command: [PENDING], args: [PENDING] }],
];

/** Where nothing can stand in: the paths, and the rules that read them. */
const READERS: readonly [RegExp, keyof Doubts, ...RuleId[]][] = [
  [/\/tolerations(\/|$)/, 'own', 'scheduling-toleration'],
  [/\/(matchLabels|template\/metadata\/labels)(\/|$)|\/template\/metadata$|\/dnsConfig(\/nameservers)?$/, 'own', 'pod-invalid'],
  [/\/(volumes|volumeMounts)(\/\d+(\/name)?)?$/, 'own', 'pod-invalid', 'file-not-mounted'],
  [/\/ports(\/\d+(\/name)?)?$|\/httpGet(\/scheme)?$/, 'own', 'probe-port'],
  [/\/env(From)?(\/\d+(\/name)?)?$/, 'own', 'cloud-config'],
  [/^(Cluster)?Role\/rules(\/|$)|^(Cluster)?RoleBinding\/subjects(\/\d+(\/(kind|name))?)?$/, 'shared', 'rbac-missing'],
  [/^ConfigMap\/(data|binaryData)$/, 'shared', 'file-not-mounted'],
];

/** A plain copy of a resource's properties. In a preview, reading an unknown one throws, which would turn the whole verdict into a note. */
export function readProperties(props: unknown, kind: string): { object: KubeObject; doubts: Doubts } {
  const doubts: Doubts = { own: new Set(), shared: new Set() };
  const copy = (read: () => unknown, path: string): unknown => {
    let value: unknown;
    try {
      value = read();
    } catch {
      for (const [pattern, reach, ...rules] of READERS) if (pattern.test(path)) rules.forEach((rule) => doubts[reach].add(rule));
      return STAND_INS.find(([pattern]) => pattern.test(path))?.[1] ?? PENDING;
    }
    if (Array.isArray(value)) return Array.from(value.keys(), (index) => copy(() => value[index], `${path}/${index}`));
    if (!isRecord(value)) return value;
    // A stack policy gets outputs, which repeat the inputs and add what no rule reads.
    const keys = Object.keys(value).filter((key) => path !== kind || (key !== 'status' && key !== '__inputs'));
    return Object.fromEntries(keys.map((key) => [key, copy(() => value[key], `${path}/${key}`)]));
  };
  return { object: copy(() => props, kind) as KubeObject, doubts };
}
