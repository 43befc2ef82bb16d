import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CDK8S_PROJECT, ROOT, SCRATCH, setting, SOURCE, tool } from './support/places';
import { folderIn, REFUSAL } from './support/programs';
import { eachNode, run, succeed } from './support/run';

const PROJECT = join(SCRATCH, 'python');
const PYTHON = join(PROJECT, 'venv', 'bin', 'python');
const example = (name) => readFileSync(join(ROOT, 'examples', 'python', name), 'utf8');
const outputOf = (folder) => readFileSync(join(folder, 'dist', 'addons.k8s.yaml'), 'utf8');

beforeAll(async () => {
  const tools = setting('PACKAGE_PYTHON');
  mkdirSync(PROJECT);
  // Left to itself, pacmak would compile again and install its own build tools on every run.
  await succeed(SOURCE, [tool('jsii-pacmak'), '--target', 'python', '--code-only', '--outdir', PROJECT, '--force-subdirectory'], { npm_config_ignore_scripts: 'true' });
  await succeed(PROJECT, [tools, '-m', 'build', '--wheel', '--outdir', 'wheels', 'python']);
  await succeed(PROJECT, [tools, '-m', 'venv', '--without-pip', 'venv']);
  const wheels = readdirSync(join(PROJECT, 'wheels')).map((name) => join('wheels', name));
  await succeed(PROJECT, [tools, '-m', 'pip', '--python', PYTHON, 'install', '--no-compile', '--disable-pip-version-check', ...wheels]);
}, 600_000);

describe.each(eachNode())('the Python example, on Node %s', (_version, node) => {
  // jsii's cache is outside the scratch folder, and would gain a copy of the package with each run.
  const env = { ...node, JSII_RUNTIME_PACKAGE_CACHE: 'disabled' };

  test('writes the same bytes as its TypeScript twin', async () => {
    const python = folderIn(PROJECT, { 'main.py': example('main.py') });
    const twin = folderIn(CDK8S_PROJECT, { 'twin.ts': example('twin.ts') });
    await Promise.all([succeed(python, [PYTHON, 'main.py'], env), succeed(twin, [tool('tsx'), 'twin.ts'], node)]);
    expect(outputOf(python)).toContain('kind: Deployment');
    expect(outputOf(python)).toBe(outputOf(twin));
  });

  test('is refused with a misspelt flag', async () => {
    const folder = folderIn(PROJECT, { 'main.py': example('main.py').replace('"scan-interval"', '"scan-intervall"') });
    expect(await run(folder, [PYTHON, 'main.py'], env)).toMatchObject({ status: 1, stderr: expect.stringMatching(REFUSAL) });
  });
});
