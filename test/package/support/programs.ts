import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './run';

/** Names by the module that they come from. */
export type Imports = Record<string, string>;

export const FORMATS = ['cjs', 'mjs'] as const;

export function importLines(format: typeof FORMATS[number], imports: Imports): string {
  return Object.entries(imports)
    .map(([from, names]) => (format === 'mjs' ? `import { ${names} } from '${from}';\n` : `const { ${names} } = require('${from}');\n`))
    .join('');
}

/** A new folder inside an installed project, with these files. */
export function folderIn(project: string, files: Record<string, string>): string {
  const folder = mkdtempSync(join(project, 'case-'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

export async function runProgram(project: string, node: NodeJS.ProcessEnv, format: typeof FORMATS[number], imports: Imports, body: string) {
  const folder = folderIn(project, { [`main.${format}`]: importLines(format, imports) + body });
  return { folder, ...await run(folder, ['node', `main.${format}`], node) };
}

const ADDONS = 'AutoscalerProvider, CloudControllerManager, CloudProvider, ClusterAutoscaler, TargetCluster';
export const CDK8S_IMPORTS = { 'cdk8s': 'App, Chart', 'cluster-constructs': ADDONS };
export const PULUMI_IMPORTS = { 'cluster-constructs/pulumi': ADDONS };

/** The main job. It is the same in both hosts, but for the scope that cdk8s takes first. */
function addons(scope: string, autoscalerProps: string): string {
  return `
    const cluster = new TargetCluster({ name: 'prod', kubernetesVersion: '1.34' });
    new CloudControllerManager(${scope}'ccm', { cluster, cloudProvider: CloudProvider.aws({ region: 'eu-west-1' }) });
    new ClusterAutoscaler(${scope}'autoscaler', {
      cluster,
      cloudProvider: AutoscalerProvider.aws({ region: 'eu-west-1', autoDiscovery: {} }),
      ${autoscalerProps}
    });`;
}

export const cdk8sProgram = (autoscalerProps = '') => `
  const app = new App();
  const chart = new Chart(app, 'addons');
  ${addons('chart, ', autoscalerProps)}
  app.synth();`;

export const pulumiProgram = (autoscalerProps = '') => addons('', autoscalerProps);

export const MISSPELT_FLAG = "flags: { 'scan-intervall': '20s' }";
export const REFUSAL = /flag-unknown[^]*scan-intervall[^]*scan-interval\b/;
