import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CDK8S_PROJECT, PULUMI_PROJECT, ROOT, tool } from './support/places';
import { CDK8S_IMPORTS, cdk8sProgram, folderIn, importLines, PULUMI_IMPORTS, pulumiProgram } from './support/programs';
import { run } from './support/run';

// Types that had decayed to `any` would pass the rest.
const COMMON = `
  // @ts-expect-error
  new TargetCluster({ name: 'prod', kubernetesVersion: 1.34 });
  // @ts-expect-error
  clusterPolicies({});`;
const source = (imports, body) => importLines('mjs', { ...imports, 'cluster-constructs/policy': 'clusterPolicies' }) + body + COMMON;
const twin = readFileSync(join(ROOT, 'examples', 'python', 'twin.ts'), 'utf8');

describe.each([
  { host: 'cdk8s', project: CDK8S_PROJECT, types: [], code: source(CDK8S_IMPORTS, cdk8sProgram()), examples: { 'twin.ts': twin } },
  { host: 'Pulumi', project: PULUMI_PROJECT, types: ['node'], code: source(PULUMI_IMPORTS, pulumiProgram()), examples: {} },
])('a $host project', ({ project, types, code, examples }) => {
  test.each([['node16', 'node16'], ['bundler', 'esnext']])('type-checks under %s resolution, libraries included', async (moduleResolution, module) => {
    const compilerOptions = { module, moduleResolution, types, target: 'es2022', lib: ['es2022'], strict: true, skipLibCheck: false, noEmit: true };
    const folder = folderIn(project, { ...examples, 'main.cts': code, 'main.mts': code, 'tsconfig.json': JSON.stringify({ compilerOptions }) });
    expect(await run(folder, [tool('tsc')])).toEqual({ status: 0, stdout: '', stderr: '' });
  });
});
