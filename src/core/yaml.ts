import { lazy } from './lazy';

export const yaml = lazy(() => require('yaml') as typeof import('yaml'));

const PLAIN_WORD = /^[A-Za-z][\w./-]*$/;
/** Go's YAML reader takes these for line breaks or refuses them, unless they are escaped. */
export const NEEDS_ESCAPE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/;

/** YAML in which every string is read back as that string, by a YAML 1.1 or 1.2 reader. */
export function toYaml(value: unknown): string {
  const document = new (yaml().Document)(value, { compat: 'yaml-1.1', aliasDuplicateObjects: false });
  yaml().visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'string' && !PLAIN_WORD.test(node.value)) node.type = 'QUOTE_DOUBLE';
    },
  });
  return document
    .toString({ lineWidth: 0, doubleQuotedAsJSON: true })
    .replace(new RegExp(NEEDS_ESCAPE, 'g'), (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Reads every document as kubectl does, as YAML 1.1. Throws on the first fault. */
export function fromYaml(text: string): unknown[] {
  return yaml().parseAllDocuments(text, { schema: 'yaml-1.1', uniqueKeys: false }).map((document) => {
    if (document.errors.length > 0) throw document.errors[0];
    return document.toJS() as unknown;
  });
}
