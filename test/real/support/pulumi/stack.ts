import { mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { goBinary } from '../binaries';
import { runCommand } from '../command';
import { ControlPlane } from '../control-plane';
import { PROJECT } from '../google/resources';
import { ROOT } from '../root';

const TIMEOUT_MS = 300_000;

export type Config = Record<string, string>;

export interface Operation {
  readonly command: 'preview' | 'up' | 'destroy';
  readonly program: string;
  readonly config?: Config;
}

export interface Outcome {
  /** What the CLI printed. */
  readonly output: string;
  /** How many resources took each kind of step: create, same, update, replace, delete. */
  readonly changes?: Record<string, number | undefined>;
}

/** A stack in a file backend, run by the real CLI. An operation that fails rejects with what the CLI printed. */
export class Stack {
  private readonly home: string;
  private readonly backend: string;
  private unsavedConfig?: Config = { 'gcp:project': PROJECT };

  /** `program` is an entry file, from the root of the repository. */
  public constructor(private readonly plane: ControlPlane, private readonly cloudUrl: string, private readonly program: string) {
    this.home = mkdtempSync(join(plane.directory, 'stack-'));
    this.backend = join(this.home, 'backend');
    mkdirSync(this.backend);
  }

  public configure(config: Config): this {
    this.unsavedConfig = { ...this.unsavedConfig, ...config };
    return this;
  }

  public preview(): Promise<Outcome> {
    return this.run('preview');
  }

  public up(): Promise<Outcome> {
    return this.run('up');
  }

  public destroy(): Promise<Outcome> {
    return this.run('destroy');
  }

  /** The text of every file in the backend: the state, its backups and its history. */
  public storedText(): string {
    const paths = readdirSync(this.backend, { recursive: true, encoding: 'utf8' }).map((name) => join(this.backend, name));
    return paths.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path, 'utf8')).join('\n');
  }

  private async run(command: Operation['command']): Promise<Outcome> {
    const operation: Operation = { command, program: join(ROOT, this.program), config: this.unsavedConfig };
    this.unsavedConfig = undefined;
    const args = ['--require', require.resolve('tsx/cjs'), join(__dirname, 'operate.ts'), JSON.stringify(operation)];
    const { stdout } = await runCommand(process.execPath, args, { cwd: this.home, env: this.environment(), timeoutMs: TIMEOUT_MS });
    return JSON.parse(stdout.slice(stdout.lastIndexOf('\n')));
  }

  private environment(): Record<string, string> {
    const tools = [dirname(goBinary('pulumi')), dirname(goBinary('pulumi-resource-kubernetes')), join(__dirname, 'bin')];
    return {
      PATH: [...tools, process.env.PATH].join(delimiter),
      HOME: this.home,
      USER: 'test',
      KUBECONFIG: this.plane.kubeconfig,
      STAND_IN_CLOUD_URL: this.cloudUrl,
      PULUMI_HOME: join(this.home, '.pulumi'),
      PULUMI_BACKEND_URL: pathToFileURL(this.backend).href,
      PULUMI_CONFIG_PASSPHRASE: 'dummy-passphrase',
      PULUMI_SKIP_UPDATE_CHECK: 'true',
      PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: 'true',
    };
  }
}
