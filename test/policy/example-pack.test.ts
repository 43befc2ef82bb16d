import { join } from 'node:path';
import ts from 'typescript';

const ROOT = join(__dirname, '..', '..');

test('the example gives our policies to a real PolicyPack with no type error', () => {
  const file = join(ROOT, 'examples', 'pulumi', 'policy-pack', 'index.ts');
  const options: ts.CompilerOptions = {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Node16,
    lib: ['lib.es2022.d.ts'],
    types: [],
    strict: true,
    skipLibCheck: true,
    paths: { 'cluster-constructs/policy': [join(ROOT, 'src', 'policy', 'index.ts')] },
  };
  const program = ts.createProgram([file], options);
  const diagnostics = program.getSemanticDiagnostics(program.getSourceFile(file));
  expect(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options))).toBe('');
}, 180_000);
