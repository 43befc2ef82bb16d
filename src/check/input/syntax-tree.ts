import { Path } from '../../core/kube/object';
import { fromYaml } from '../../core/yaml';
import { DocumentText } from './documents';

/** Offsets are into the source. */
export interface SyntaxNode {
  readonly start: number;
  readonly end: number;
  readonly value: unknown;
  /** A sequence's items, or a mapping's keys and values in turn. */
  readonly children: readonly SyntaxNode[];
}

const BLANK = /(?:\s+|#.*)*/y;

let latest: { document: DocumentText; root: SyntaxNode } | undefined;

export function syntaxTree(document: DocumentText): SyntaxNode {
  if (latest?.document === document) return latest.root;
  const text = document.source.text.slice(document.start, document.end);
  const open: { start: number; children: SyntaxNode[] }[] = [{ start: 0, children: [] }];
  fromYaml(text, (event, { position, result: value }) => {
    if (event === 'open') return void open.push({ start: position, children: [] });
    const { start, children } = open.pop() ?? open[0];
    BLANK.lastIndex = start;
    const first = Math.min(start + (BLANK.exec(text)?.[0].length ?? 0), position);
    // The parser first tries a value as the key of a mapping, which wraps it once more.
    const node = children.length === 1 && children[0].value === value ? children[0] : { start: document.start + first, end: document.start + position, value, children };
    open[open.length - 1].children.push(node);
  });
  latest = { document, root: open[0].children[0] };
  return latest.root;
}

/** The node at the path and its key. What is absent, or comes from an alias, is shown at the nearest thing that is there. */
export function nodeAt(root: SyntaxNode, path: Path): { node: SyntaxNode; key?: SyntaxNode } {
  let found: { node: SyntaxNode; key?: SyntaxNode } = { node: root };
  for (const step of path) {
    const { value, children } = found.node;
    const keyIndex = Array.isArray(value) ? -1 : children.map((child, index) => index % 2 === 0 && String(child.value) === step).lastIndexOf(true);
    const node = Array.isArray(value) ? itemNode(value, children, Number(step)) : keyIndex >= 0 && children[keyIndex + 1];
    if (!node) break;
    found = { node, key: children[keyIndex] };
  }
  return found;
}

/** An item that is left empty has no node. */
function itemNode(items: readonly unknown[], children: readonly SyntaxNode[], index: number): SyntaxNode | undefined {
  if (items.length === children.length) return children[index];
  return items[index] === null ? undefined : children.filter(({ value }) => value !== null)[items.slice(0, index).filter((item) => item !== null).length];
}
