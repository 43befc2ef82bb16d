import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CDK8S_PROJECT, PULUMI_PROJECT, ROOT, SCRATCH, setting, SOURCE } from './places';
import { run, succeed } from './run';

const INSTALL = ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund'];

/** Packing compiles, so it is done in a copy: the checkout's lib/ may be in use, or hold stale files. */
async function pack(): Promise<string> {
  const files = (await succeed(ROOT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'])).split('\0');
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name)))) cpSync(join(ROOT, file), join(SOURCE, file));
  // npm bundles nothing through a symbolic link, and hard links do not cross file systems.
  const modules = [join(ROOT, 'node_modules'), SOURCE];
  if ((await run(ROOT, ['cp', '-al', ...modules])).status !== 0) await succeed(ROOT, ['cp', '-a', ...modules]);
  const printed = await succeed(SOURCE, ['npm', 'pack', '--pack-destination', SCRATCH]);
  return join(SCRATCH, printed.trim().split('\n').at(-1) as string);
}

function asDeveloped(name: string): string {
  return `${name}@${JSON.parse(readFileSync(join(ROOT, 'node_modules', name, 'package.json'), 'utf8')).version}`;
}

export default async function install(): Promise<void> {
  const source = setting('PACKAGE_SOURCE') === 'git' ? `git+${pathToFileURL(ROOT)}` : await pack();
  mkdirSync(CDK8S_PROJECT);
  writeFileSync(join(CDK8S_PROJECT, 'package.json'), '{ "private": true }\n');
  await succeed(CDK8S_PROJECT, [...INSTALL, source]);

  // A copy, since an install from git compiles the package each time.
  await succeed(SCRATCH, ['cp', '-a', CDK8S_PROJECT, PULUMI_PROJECT]);
  // Pulumi's install script downloads a provider, which mocks do not need.
  await succeed(PULUMI_PROJECT, [...INSTALL, '--ignore-scripts', ...['@pulumi/pulumi', '@pulumi/kubernetes', '@types/node'].map(asDeveloped)]);
}
