import { CommanderError } from 'commander';
import { checkFiles } from '../check/check-files';
import { Input, readInput } from '../check/input/files';
import { planUpgrade } from '../check/upgrade';
import { isError } from '../core/report';
import { KubernetesVersion } from '../core/version';
import { explain } from './commands/explain';
import { listImages } from './commands/images';
import { checkText } from './formats/check-text';
import { sarif } from './formats/sarif';
import { upgradeMarkdown, upgradeText } from './formats/upgrade';
import { defineProgram, PACKAGE_VERSION } from './program';
import { colorsFor, progressOn, readAll, Streams } from './terminal';

const [CLEAN, ERRORS, COULD_NOT_RUN] = [0, 1, 2];

interface Options {
  readonly kubernetesVersion: KubernetesVersion;
  readonly from?: KubernetesVersion;
  readonly to: KubernetesVersion;
  readonly complete?: boolean;
  readonly strict?: boolean;
  readonly format: string;
  readonly waivers?: string;
  readonly catalog?: string[];
  readonly cloud?: string;
  readonly name?: string;
  readonly release?: string;
}

type Action = (operands: string[], options: Options, streams: Streams) => Promise<number> | number;

const asJson = (value: unknown) => `${JSON.stringify(value, (key, item: unknown) => (key === 'excerpt' ? undefined : item), 2)}\n`;
const statusOf = (input: Input, failed: boolean) => (input.unreadable.length > 0 ? COULD_NOT_RUN : failed ? ERRORS : CLEAN);

const ACTIONS: Readonly<Record<string, Action>> = {
  async check(paths, { kubernetesVersion, complete, strict, format, waivers, catalog }, streams) {
    const input = await read(paths, streams);
    const report = checkFiles(input, { version: kubernetesVersion, complete, waiverFile: waivers, catalogFiles: catalog });
    streams.stdout.write(format === 'text' ? checkText(report, colorsFor(streams.stdout)) : asJson(format === 'sarif' ? sarif(report, PACKAGE_VERSION) : report));
    return statusOf(input, report.findings.some((finding) => strict || isError(finding)));
  },

  async upgrade(paths, { from, to, format, waivers, catalog }, streams) {
    const input = await read(paths, streams);
    const report = planUpgrade(input, to, { version: from, waiverFile: waivers, catalogFiles: catalog });
    streams.stdout.write(format === 'text' ? upgradeText(report, colorsFor(streams.stdout)) : format === 'json' ? asJson(report) : upgradeMarkdown(report));
    return statusOf(input, report.clusters.some(({ breaks, rbac }) => [...breaks, ...rbac].some(isError)));
  },

  explain([name], _, { stdout }) {
    stdout.write(explain(name));
    return CLEAN;
  },

  images(_, { kubernetesVersion, cloud }, { stdout, stderr }) {
    const { images, notes } = listImages(kubernetesVersion, cloud);
    stdout.write(images.map((image) => `${image}\n`).join(''));
    stderr.write(notes.map((note) => `note: ${note}\n`).join(''));
    return images.length > 0 ? CLEAN : COULD_NOT_RUN;
  },

  async probe([binary], { name, release }, { stdout, stderr }) {
    const { probe } = require('../probe/probe') as typeof import('../probe/probe');
    const { formatEntry } = require('../probe/format') as typeof import('../probe/format');
    const progress = progressOn(stderr);
    stdout.write(formatEntry(await probe(binary, { name, version: release, onProgress: progress.show }).finally(progress.clear)));
    return CLEAN;
  },
};

async function read(paths: readonly string[], { stdin, stderr }: Streams): Promise<Input> {
  const standardInput = paths.includes('-') ? await readAll(stdin) : undefined;
  const progress = progressOn(stderr);
  const input = readInput(paths, { standardInput, onProgress: (file, share) => progress.show(`${Math.floor(share * 100)}% ${file}`) });
  progress.clear();
  return input;
}

/** Runs the command, and gives its exit status. */
export async function run(args: readonly string[], streams: Streams): Promise<number> {
  const program = defineProgram();
  let status = CLEAN;
  for (const command of [program, ...program.commands]) {
    command.configureOutput({ writeOut: (text) => streams.stdout.write(text), writeErr: (text) => streams.stderr.write(text) });
    if (command === program) continue;
    command.action(async () => {
      status = await ACTIONS[command.name()](command.args, command.opts<Options>(), streams);
    });
  }
  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? CLEAN : COULD_NOT_RUN;
    streams.stderr.write(`error: ${error instanceof Error ? error.message : error}\n`);
    return COULD_NOT_RUN;
  }
}
