import { delimiter, dirname } from 'node:path';
import { toolBinary } from './binaries';
import { CommandOutput, runCommand } from './command';

/** Any Kubernetes object, as parsed JSON. */
export type Manifest = ReturnType<typeof JSON.parse>;

/** kubectl, bound to one kubeconfig. */
export class Kubectl {
  public constructor(private readonly kubeconfig: string) {}

  public run(args: readonly string[], input?: string): Promise<CommandOutput> {
    return runCommand(toolBinary('kubectl'), args, { input, env: this.environment() });
  }

  /** Runs a shell command line in which `kubectl` is this one. */
  public shell(line: string, timeoutMs: number): Promise<CommandOutput> {
    const PATH = [dirname(toolBinary('kubectl')), process.env.PATH].join(delimiter);
    return runCommand('sh', ['-c', line], { env: { ...this.environment(), PATH }, timeoutMs });
  }

  /** Applies YAML text, or objects, with strict validation. */
  public apply(manifests: string | readonly Manifest[]): Promise<CommandOutput> {
    return this.run(['apply', '--validate=strict', '--filename=-'], asText(manifests));
  }

  public delete(manifests: string | readonly Manifest[]): Promise<CommandOutput> {
    return this.run(['delete', '--ignore-not-found', '--wait=false', '--filename=-'], asText(manifests));
  }

  public async get(...args: string[]): Promise<Manifest> {
    return JSON.parse((await this.run(['get', ...args, '--output=json'])).stdout);
  }

  private environment(): Record<string, string> {
    // kubectl keeps its discovery cache under HOME.
    return { KUBECONFIG: this.kubeconfig, HOME: dirname(this.kubeconfig) };
  }
}

function asText(manifests: string | readonly Manifest[]): string {
  return typeof manifests === 'string' ? manifests : JSON.stringify({ apiVersion: 'v1', kind: 'List', items: manifests });
}
