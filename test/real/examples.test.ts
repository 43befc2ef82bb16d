import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { KUBERNETES_VERSIONS } from './support/binaries';
import { runCommand } from './support/command';
import { ControlPlane } from './support/control-plane';
import { expectFirstApplyToPass } from './support/first-apply';
import { ROOT } from './support/root';
import { installStandIns } from './support/stand-ins';
import { payloadsIn } from './support/synthesize';

const OUTPUT = join(ROOT, 'examples', 'cdk8s', 'dist');

let files: string[];

beforeAll(async () => {
  rmSync(OUTPUT, { recursive: true, force: true });
  await runCommand('npm', ['run', 'synth'], { cwd: ROOT, env: { npm_config_update_notifier: 'false' }, timeoutMs: 200_000 });
  files = readdirSync(OUTPUT).filter((name) => name.endsWith('.yaml')).map((name) => readFileSync(join(OUTPUT, name), 'utf8'));
});

describe.each(KUBERNETES_VERSIONS)('what cdk8s synth writes for the examples, on %s', (version) => {
  let plane: ControlPlane;

  beforeAll(async () => {
    plane = await ControlPlane.start({ version });
    await installStandIns(plane);
  });
  afterAll(() => plane?.stop());

  test('passes its first strict apply, file by file', async () => {
    expect(files.length).toBeGreaterThanOrEqual(2);
    for (const yaml of files) await expectFirstApplyToPass(plane.kubectl, yaml);
  });

  test('has payloads that pass theirs', async () => {
    const payloads = files.flatMap(payloadsIn);

    expect(payloads).not.toHaveLength(0);
    for (const yaml of payloads) await expectFirstApplyToPass(plane.kubectl, yaml);
  });
});
