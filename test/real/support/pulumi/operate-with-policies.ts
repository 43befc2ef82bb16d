// Previews a program under a policy pack, in a process of its own as in operate.ts.
import { LocalWorkspace } from '@pulumi/pulumi/automation';

async function preview(program: string, policyPack: string): Promise<string> {
  const stack = await LocalWorkspace.createStack({ projectName: 'real', stackName: 'test', program: async () => void require(program) }, { workDir: process.cwd() });
  // So that the CLI does not outlive a timeout.
  const abort = new AbortController();
  process.once('SIGTERM', () => abort.abort());
  const { stdout, stderr } = await stack.preview({ color: 'never', policyPacks: [policyPack], signal: abort.signal });
  return stdout + stderr;
}

preview(process.argv[2], process.argv[3]).then(
  (output) => process.stdout.write(output),
  (error) => process.stderr.write(error.message, () => process.exit(1)),
);
