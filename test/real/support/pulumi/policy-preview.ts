import { mkdtempSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { goBinary } from '../binaries';
import { runCommand } from '../command';
import { ControlPlane } from '../control-plane';
import { ROOT } from '../root';

/** What the real CLI prints for a new stack under a policy pack. A preview that fails rejects with the same. */
export async function previewWithPolicies(plane: ControlPlane, program: string, policyPack: string): Promise<string> {
  const home = mkdtempSync(join(plane.directory, 'stack-'));
  const env = {
    PATH: [dirname(goBinary('pulumi')), dirname(goBinary('pulumi-resource-kubernetes')), join(__dirname, 'bin'), process.env.PATH].join(delimiter),
    HOME: home,
    USER: 'test',
    KUBECONFIG: plane.kubeconfig,
    PULUMI_HOME: join(home, '.pulumi'),
    PULUMI_BACKEND_URL: pathToFileURL(home).href,
    PULUMI_CONFIG_PASSPHRASE: 'dummy-passphrase',
    PULUMI_SKIP_UPDATE_CHECK: 'true',
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: 'true',
  };
  const args = ['--require', require.resolve('tsx/cjs'), join(__dirname, 'operate-with-policies.ts'), join(ROOT, program), policyPack];
  return (await runCommand(process.execPath, args, { cwd: home, env, timeoutMs: 300_000 })).stdout;
}
