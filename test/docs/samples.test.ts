import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import ts from 'typescript';
import * as library from '../../src';
import { runProgram } from '../support/pulumi';
import { pages, ROOT, Sample, samplesOf } from './samples';

const PACKAGE = 'cluster-constructs';
/** Reading Pulumi's typings, and loading it, takes long on a busy machine. */
const SLOW_MS = 180_000;
const SAMPLES = pages().flatMap(samplesOf).map((sample, index) => ({
  ...sample,
  file: join(__dirname, `sample-${index}.ts`),
  source: programOf(sample),
}));

/** A sample with imports is a whole program. Any other gets the imports, `app`, `chart` and `cluster`, and may shadow them. */
function programOf({ code }: Sample): string {
  if (/^import /m.test(code)) return code;
  const preamble = [
    "import { ApiObject, App, Chart, JsonPatch, Yaml, YamlOutputType } from 'cdk8s';",
    `import { ${Object.keys(library).join(', ')} } from '${PACKAGE}';`,
    'const app = new App();',
    "const chart = new Chart(app, 'addons');",
    "const cluster = new TargetCluster({ name: 'prod', kubernetesVersion: '1.34' });",
  ];
  // On one line, so that the sample's lines keep their numbers.
  return `${preamble.join(' ')} { ${code}\n}\napp.synth();`;
}

const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.Node16,
  lib: ['lib.es2022.d.ts'],
  types: ['node'],
  typeRoots: [join(ROOT, 'node_modules', '@types')],
  strict: true,
  skipLibCheck: true,
  paths: { [PACKAGE]: [join(ROOT, 'src', 'index.ts')], [`${PACKAGE}/*`]: [join(ROOT, 'src', '*', 'index.ts')] },
};

function compile(): ts.Program {
  const sources = new Map(SAMPLES.map(({ file, source }) => [file, source]));
  const host = ts.createCompilerHost(OPTIONS);
  host.readFile = (file) => sources.get(join(file)) ?? ts.sys.readFile(file);
  return ts.createProgram([...sources.keys()], OPTIONS, host);
}

function load(name: string): unknown {
  return require(name === PACKAGE || name.startsWith(`${PACKAGE}/`) ? `../../src${name.slice(PACKAGE.length)}` : name);
}

/** Gives what the program exports. */
function execute(source: string): unknown[] {
  const { outputText } = ts.transpileModule(source, { compilerOptions: { target: OPTIONS.target, module: ts.ModuleKind.CommonJS } });
  const exported = {};
  new Function('require', 'exports', outputText)(load, exported);
  return Object.values(exported);
}

/** The message that the program throws, if any. */
function run(source: string): string | undefined {
  try {
    execute(source);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

let program: ts.Program;
let outdir: string;
let warn: jest.SpyInstance;

beforeAll(() => {
  program = compile();
}, SLOW_MS);

beforeEach(() => {
  outdir = mkdtempSync(join(tmpdir(), 'samples-'));
  jest.replaceProperty(process, 'env', { ...process.env, CDK8S_OUTDIR: outdir });
  warn = jest.spyOn(console, 'warn').mockImplementation();
});

afterEach(() => {
  jest.restoreAllMocks();
  rmSync(outdir, { recursive: true, force: true });
});

test('the README shows a refusal', () => {
  expect(samplesOf('README.md').some(({ refusal }) => refusal !== undefined)).toBe(true);
});

describe.each(SAMPLES)('the sample at $place', ({ file, source, refusal }) => {
  test('compiles', () => {
    const sourceFile = program.getSourceFile(file);
    expect(sourceFile).toBeDefined();
    const diagnostics = [...program.getSyntacticDiagnostics(sourceFile), ...program.getSemanticDiagnostics(sourceFile)];
    expect(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(OPTIONS))).toBe('');
  });

  // A policy pack serves the engine until it is stopped.
  if (source.includes(`'${PACKAGE}/policy'`)) return;

  if (source.includes(`'${PACKAGE}/pulumi'`)) {
    test('runs under mocks as the page shows, with no warning', async () => {
      const { error, warnings } = await runProgram(() => Promise.all(execute(source)));
      expect({ error, warnings }).toEqual({ error: refusal, warnings: [] });
    }, SLOW_MS);
    return;
  }

  test(refusal === undefined ? 'synthesizes with no warning' : 'is refused as the page shows', () => {
    expect(run(source)).toBe(refusal);
    expect(warn).not.toHaveBeenCalled();
    if (refusal === undefined) expect(readdirSync(outdir)).not.toEqual([]);
  });
});
