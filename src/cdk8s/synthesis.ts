import { IConstruct } from 'constructs';

/** For each app, a token of the synthesis that is under way. */
const running = new WeakMap<IConstruct, { token?: object }>();

/**
 * cdk8s validates the whole app again for each chart, and has no hook for the start or end of a synthesis.
 * A result kept for longer than one synthesis would miss a later patch.
 */
export function oncePerSynthesis<T>(scope: IConstruct, compute: () => T): () => T {
  const state = stateOf(scope.node.root);
  let kept: { token: object; value: T } | undefined;
  return () => {
    if (!state.token) return compute();
    if (kept?.token !== state.token) kept = { token: state.token, value: compute() };
    return kept.value;
  };
}

function stateOf(app: IConstruct): { token?: object } {
  const known = running.get(app);
  if (known) return known;
  const state: { token?: object } = {};
  running.set(app, state);
  for (const method of ['synth', 'synthYaml']) {
    const original: unknown = Reflect.get(app, method);
    if (typeof original !== 'function') continue;
    const wrapped = (...args: unknown[]): unknown => {
      state.token = {};
      try {
        return original.apply(app, args);
      } finally {
        state.token = undefined;
      }
    };
    Object.defineProperty(app, method, { value: wrapped, configurable: true, writable: true });
  }
  return state;
}
