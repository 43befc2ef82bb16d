import { readFileSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { build } from 'esbuild';

// Most of a small program's time goes to loading modules one by one, so each of these entries becomes one file.
const ENTRIES = ['index', 'cli/main'];

const { version, types } = JSON.parse(readFileSync('.jsii', 'utf8'));

/** What jsii's compiler puts on each class, for other languages to tell an object's type. */
const typeMarks = Object.values(types)
  .filter(({ kind }) => kind === 'class')
  .map(({ name, fqn }) => `module.exports.${name}[Symbol.for('jsii.rtti')] = ${JSON.stringify({ fqn, version })};`);

for (const entry of ENTRIES) {
  // What the source loads on first use stays a file of its own, and so does the module that knows where the data is.
  const outside = ({ path, resolveDir, kind }) => (kind === 'require-call' || path.endsWith('/data-file')
    ? { path: `./${relative(resolve('src', entry, '..'), resolve(resolveDir, path)).replaceAll(sep, '/')}`, external: true }
    : undefined);
  await build({
    entryPoints: [`src/${entry}.ts`],
    outfile: `lib/${entry}.js`,
    bundle: true,
    packages: 'external',
    platform: 'node',
    target: 'node20',
    minifySyntax: true,
    footer: { js: entry === 'index' ? typeMarks.join('\n') : '' },
    plugins: [{ name: 'outside', setup: ({ onResolve }) => onResolve({ filter: /^\./ }, outside) }],
  });
}
