import { autoscaler, AUTOSCALER_PROVIDERS, ccm, CLOUD_PROVIDERS } from '../support/synth';
import { errorsOf, resourceOf, UNKNOWN, violations } from './support';

/** Makes each value below `holder` unknown in turn, and yields its path meanwhile. */
function* eachUnknown(holder, path: string): Generator<string> {
  for (const [key, value] of Object.entries(holder)) {
    // The resource's type fixes its kind.
    if (key === 'kind' && 'apiVersion' in holder) continue;
    holder[key] = UNKNOWN;
    yield `${path}.${key}`;
    holder[key] = value;
    // One rule of a role is like the next.
    if (typeof value === 'object' && value !== null && !(path.endsWith('.rules') && key !== '0')) yield* eachUnknown(value, `${path}.${key}`);
  }
}

test.each([
  ['a cloud controller manager', () => ccm({ cloudProvider: CLOUD_PROVIDERS.gce })],
  ['an autoscaler', () => autoscaler({ cloudProvider: AUTOSCALER_PROVIDERS.azure })],
])('no unknown value, list or object in %s gives a false error', (_, make) => {
  const { objects } = make();
  const errors = errorsOf(objects);
  for (const object of objects) {
    for (const path of eachUnknown(object, object.kind)) errors.push(...errorsOf(objects).map((error) => `${path}: ${error}`));
  }
  expect(errors).toEqual([]);
}, 120_000);

test('what an unknown list may settle is a warning', () => {
  const { objects, pod } = ccm();
  pod.tolerations = UNKNOWN;
  expect(violations(objects.map((object) => resourceOf(object))).warnings).toContainEqual(expect.stringMatching(/scheduling-toleration.*unknown in this preview/));
});

test.each<[string, (built: ReturnType<typeof autoscaler>) => unknown]>([
  ['another argument', ({ args }) => args.unshift(UNKNOWN)],
  ['the metadata', ({ workload }) => (workload.metadata = UNKNOWN)],
  ['the replicas', ({ workload }) => (workload.spec.replicas = UNKNOWN)],
  ['the tolerations', ({ pod }) => (pod.tolerations = UNKNOWN)],
  ['the environment', ({ container }) => (container.env = UNKNOWN)],
  ['a sidecar', ({ pod }) => pod.containers.push(UNKNOWN)],
])('a removed flag is found although %s is unknown', (_, blur) => {
  const built = autoscaler();
  built.args.push('--max-empty-bulk-delete=20');
  blur(built);
  expect(errorsOf(built.objects)).toEqual([expect.stringContaining('flag-removed')]);
});

test('a narrow role is found although an argument is unknown', () => {
  const { objects, args, one } = autoscaler();
  args.push(UNKNOWN);
  one('ClusterRole').rules = one('ClusterRole').rules.filter(({ resources }) => !resources.includes('volumeattachments'));
  expect(errorsOf(objects)).toContainEqual(expect.stringMatching(/rbac-missing.*volumeattachments/));
});
