import { execFile, execFileSync } from 'node:child_process';
import { delimiter, dirname } from 'node:path';
import { NODES, ROOT } from './places';

export interface Outcome {
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** What `npm run` adds would let a project find the checkout's packages and commands. */
function userEnvironment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !/^(npm_(package_|lifecycle_|config_(local_prefix|omit_lockfile))|NODE_PATH$|PYTHONPATH$)/.test(name));
  const path = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.startsWith(`${ROOT}/`));
  return { ...Object.fromEntries(kept), PATH: path.join(delimiter), JSII_SILENCE_WARNING_END_OF_LIFE_NODE_VERSION: '20' };
}

/** Rejects if the command cannot start or is killed, so that neither can pass for a refusal. */
export function run(cwd: string, [command, ...args]: string[], env: NodeJS.ProcessEnv = {}): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    execFile(command, args, { cwd, env: { ...userEnvironment(), ...env }, maxBuffer: 2 ** 26 }, (error, stdout, stderr) => {
      if (error && typeof error.code !== 'number') reject(error);
      else resolve({ status: Number(error?.code ?? 0), stdout, stderr });
    });
  });
}

export async function succeed(cwd: string, command: string[], env?: NodeJS.ProcessEnv): Promise<string> {
  const { status, stdout, stderr } = await run(cwd, command, env);
  if (status !== 0) throw new Error(`${command.join(' ')} exited with ${status} in ${cwd}\n${stdout}${stderr}`);
  return stdout;
}

/** Each Node's version, and an environment in which `node` is that one. */
export function eachNode(): [string, NodeJS.ProcessEnv][] {
  return NODES.map((node) => [
    execFileSync(node, ['--version'], { encoding: 'utf8' }).trim(),
    { PATH: `${dirname(node)}${delimiter}${userEnvironment().PATH}` },
  ]);
}
