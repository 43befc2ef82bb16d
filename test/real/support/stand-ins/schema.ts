import { Manifest } from '../kubectl';

type Schema = Record<string, unknown>;

export const text = { type: 'string' };
export const boolean = { type: 'boolean' };
export const integer = { type: 'integer' };
export const textMap = { type: 'object', additionalProperties: text };
export const oneOf = (...values: string[]): Schema => ({ ...text, enum: values });
export const list = (items: Schema): Schema => ({ type: 'array', items });
export const object = (properties: Record<string, Schema>, required?: string[]): Schema => ({ type: 'object', properties, required });

export const labelSelector = object({
  matchLabels: textMap,
  matchExpressions: list(object({ key: text, operator: text, values: list(text) }, ['key', 'operator'])),
});

/** A namespaced kind, from the schema of `spec` in each version. The last version is the stored one. */
export function definition(group: string, kind: string, specs: Record<string, Schema>, status?: Schema): Manifest {
  const plural = `${kind.toLowerCase().replace(/y$/, 'ie')}s`;
  const versions = Object.entries(specs).map(([name, spec], index, all) => ({
    name,
    served: true,
    storage: index === all.length - 1,
    schema: { openAPIV3Schema: object({ spec, ...status && { status } }, ['spec']) },
    subresources: status && { status: {} },
  }));
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope: 'Namespaced', names: { kind, plural }, versions },
  };
}
