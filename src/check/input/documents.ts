import { isRecord, KubeObject, Location, Path, textAt, valueAt } from '../../core/kube/object';
import { causeOf } from '../../core/wording';
import { DEEPEST_NESTING, fromYaml } from '../../core/yaml';

/** kubectl too splits a file at these lines, and between JSON objects, before it parses anything. */
const DOCUMENT_START = /^(?=---(?:\s|$))(?<!^%.*\r?\n)|^(?=\{[^{])(?<=\}\r?\n)/m;

/** A file, or a string in another object that holds manifests. */
export interface Source {
  readonly text: string;
  readonly file?: string;
  readonly holder?: Location;
}

export interface DocumentText {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

/** Where an object's text is. Few objects have findings, so positions are not kept; a finding's document is parsed again. */
export interface Origin {
  readonly document: DocumentText;
  /** For an item of a list. */
  readonly path: Path;
}

export interface ReadFault {
  readonly cause: string;
  readonly offset: number;
}

const origins = new WeakMap<KubeObject, Origin>();

export function originOf(object: KubeObject): Origin | undefined {
  return origins.get(object);
}

/** The object and those that hold it, innermost first. */
export function holdersOf(object: KubeObject): KubeObject[] {
  const holder = origins.get(object)?.document.source.holder?.object;
  return holder ? [object, ...holdersOf(holder)] : [object];
}

/** The objects of every document, with lists unpacked. A faulty document does not hide the others. */
export function readObjects(source: Source, onProgress?: (share: number) => void): { objects: KubeObject[]; faults: ReadFault[] } {
  const objects: KubeObject[] = [];
  const faults: ReadFault[] = [];
  let start = 0;
  for (const text of source.text.split(DOCUMENT_START)) {
    onProgress?.(start / source.text.length);
    const document = { source, start, end: start + text.length };
    try {
      for (const value of fromYaml(text)) collect(value, { document, path: [] }, objects);
    } catch (error) {
      faults.push({ cause: describe(error), offset: start + Math.min(Number(valueAt(error, 'mark', 'position') ?? 0), text.trimEnd().length) });
    }
    start = document.end;
  }
  return { objects, faults };
}

function collect(value: unknown, { document, path }: Origin, objects: KubeObject[]): void {
  if (Array.isArray(value)) return value.forEach((item, index) => collect(item, { document, path: [...path, index] }, objects));
  if (!isRecord(value) || origins.has(value)) return;
  origins.set(value, { document, path });
  const kind = textAt(value, 'kind') ?? '';
  if (kind !== 'List' && !(kind.endsWith('List') && Array.isArray(value.items))) return void objects.push(value);
  // The API leaves the kind out of a typed list's items.
  for (const item of Array.isArray(value.items) && kind !== 'List' ? value.items.filter(isRecord) : []) {
    item.kind ??= kind.slice(0, -'List'.length);
    item.apiVersion ??= value.apiVersion;
  }
  collect(value.items, { document, path: [...path, 'items'] }, objects);
}

/** The parser quotes the text that it stumbled on, which may be a Secret's. */
function describe(error: unknown): string {
  const reason = textAt(error, 'reason') ?? causeOf(error);
  return reason.includes('maxDepth') ? `it nests more than ${DEEPEST_NESTING} levels deep` : reason.replace(/(: | "| !<).*/s, '');
}
