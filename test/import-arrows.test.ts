import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

function forbiddenLines(file, lines) {
  const root = join(__dirname, '..');
  const args = [join(root, 'node_modules/eslint/bin/eslint.js'), '--stdin', '--stdin-filename', file, '--format', 'json'];
  const { stdout } = spawnSync(process.execPath, args, { cwd: root, input: `${lines.join('\n')}\n`, encoding: 'utf8' });
  return JSON.parse(stdout)[0].messages.filter(({ ruleId }) => ruleId === 'no-restricted-syntax').map(({ line }) => lines[line - 1]);
}

test('the lint rule lets an add-on import only what lies below it', () => {
  const forbidden = ["import '../../check/check-objects';", "import 'cdk8s';", "require('@pulumi/pulumi');", "export * from 'node:child_process';"];
  expect(forbiddenLines('src/addons/x/y.ts', ["import '../../core/report';", "import '../../catalog/images';", ...forbidden])).toEqual(forbidden);
}, 60_000);
