// Runs one operation and prints its outcome as JSON. A process of its own, since the SDK does not fit jest's module sandbox.
import { LocalWorkspace } from '@pulumi/pulumi/automation';
import type { Operation, Outcome } from './stack';

async function operate({ command, program, config }: Operation): Promise<Outcome> {
  // An inline program needs no language host, which no Go module provides.
  const stack = await LocalWorkspace.createOrSelectStack(
    { projectName: 'real', stackName: 'test', program: async () => ({ ...require(program) }) },
    { workDir: process.cwd() },
  );
  if (config) await stack.setAllConfig(Object.fromEntries(Object.entries(config).map(([key, value]) => [key, { value }])));

  // So that the CLI does not outlive a timeout.
  const abort = new AbortController();
  process.once('SIGTERM', () => abort.abort());
  const result = await stack[command]({ color: 'never', signal: abort.signal });
  return { output: result.stdout + result.stderr, changes: 'summary' in result ? result.summary.resourceChanges : result.changeSummary };
}

operate(JSON.parse(process.argv[2])).then(
  (outcome) => process.stdout.write(`\n${JSON.stringify(outcome)}`),
  (error) => process.stderr.write(error.message, () => process.exit(1)),
);
