import { cpSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { KUBERNETES_VERSIONS } from './support/binaries';
import { ControlPlane } from './support/control-plane';
import { previewWithPolicies } from './support/pulumi/policy-preview';
import { ROOT } from './support/root';
import { scratchProject } from './support/scratch-project';

let plane: ControlPlane;
let pack: string;

beforeAll(async () => {
  pack = scratchProject('@pulumi');
  cpSync(join(ROOT, 'examples', 'pulumi', 'policy-pack'), pack, { recursive: true, filter: (path) => basename(path) !== 'node_modules' });
  plane = await ControlPlane.start({ version: KUBERNETES_VERSIONS[0] });
});

afterAll(async () => {
  rmSync(pack, { recursive: true, force: true });
  await plane?.stop();
});

const preview = (name: string) => previewWithPolicies(plane, `test/real/fixtures/pulumi/policy-${name}.ts`, pack);

test.concurrent('the example pack passes a sound stack with an unknown value', async () => {
  const output = await preview('sound');

  expect(output).toContain('cluster-policies@v1.0.0');
  expect(output).toContain('kubernetes:apps/v1:Deployment');
  expect(output).not.toMatch(/\[mandatory\]|can't run policy/);
});

test.concurrent('it stops the preview when a transformation adds a removed flag and narrows a role', async () => {
  const output = await preview('transformed').then(() => 'The preview passed.', (error) => error.message);

  expect(output).toMatch(/\[mandatory\] +cluster-components-start.*\n.*\n.*flag-removed: .*max-empty-bulk-delete/);
  expect(output).toMatch(/\[mandatory\] +cluster-components-agree.*\n.*\n.*rbac-missing: .*volumeattachments/);
  expect(output).toContain('preview failed');
});
