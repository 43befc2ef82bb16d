import stylistic from '@stylistic/eslint-plugin';
import typescript from 'typescript-eslint';

/** What each folder of src may import, besides itself: folders of ours, then guarded packages. */
const ARROWS = {
  core: [],
  catalog: ['core'],
  addons: ['core', 'catalog'],
  check: ['core', 'catalog', 'addons'],
  cdk8s: ['core', 'catalog', 'addons', 'check', 'package:cdk8s'],
  pulumi: ['core', 'catalog', 'addons', 'check', 'package:pulumi'],
  policy: ['core', 'catalog', 'addons', 'check'],
  probe: ['core', 'catalog', 'package:processes'],
  cli: ['core', 'catalog', 'addons', 'check', 'probe'],
};

const PACKAGES = {
  'package:cdk8s': '^(cdk8s|constructs)(\\x2f|$)',
  'package:pulumi': '^@pulumi\\x2f',
  'package:processes': '^(node:)?child_process$',
};

function forbiddenImports(folder, allowed) {
  const folders = [...Object.keys(ARROWS), 'index'].filter((other) => other !== folder && !allowed.includes(other));
  const packages = Object.entries(PACKAGES).filter(([name]) => !allowed.includes(name)).map(([, pattern]) => pattern);
  const pattern = [`^(\\.\\.\\x2f)+(${folders.join('|')})(\\x2f|$)`, ...packages].join('|');
  const message = `src/${folder} may import only: ${allowed.join(', ') || 'itself'}.`;
  return [
    { selector: `:matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration)[source.value=/${pattern}/]`, message },
    { selector: `CallExpression[callee.name="require"][arguments.0.value=/${pattern}/]`, message },
  ];
}

export default typescript.config(
  { ignores: ['lib', 'dist', 'coverage', '**/dist'] },
  ...typescript.configs.recommended,
  stylistic.configs.customize({ semi: true, braceStyle: '1tbs', arrowParens: true }),
  {
    rules: {
      '@stylistic/quotes': ['error', 'single', { avoidEscape: true, allowTemplateLiterals: 'avoidEscape' }],
      '@stylistic/max-len': ['error', { code: 180, ignoreStrings: true, ignoreTemplateLiterals: true, ignoreRegExpLiterals: true }],
      '@stylistic/multiline-ternary': 'off',
      '@stylistic/operator-linebreak': 'off',
      '@stylistic/indent-binary-ops': 'off',
      // Tables and large libraries are loaded on first use.
      '@typescript-eslint/no-require-imports': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  ...Object.entries(ARROWS).map(([folder, allowed]) => ({
    files: [`src/${folder}/**/*.ts`],
    rules: { 'no-restricted-syntax': ['error', ...forbiddenImports(folder, allowed)] },
  })),
);
