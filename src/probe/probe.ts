import { accessSync, constants, readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { binaryTable } from '../catalog/binaries';
import { CatalogEntry, ENTRY_FORMAT_VERSION } from '../catalog/entry';
import { KNOWN_BINARIES, KnownBinary } from '../catalog/known-binaries';
import { BinaryTable } from '../catalog/table';
import { releaseOfTag } from '../core/version';
import { causeOf, listOf, quote } from '../core/wording';
import { probeControllers } from './controllers';
import { emulatedMinors } from './emulation';
import { probeFlags, takesUnderscores } from './flags';
import { probeGates } from './gates';
import { Help, parseHelp } from './help';
import { Literals } from './literals';
import { reportedVersion } from './messages';
import { Recipe, RECIPES } from './recipes';
import { lastLine, Sandbox } from './sandbox';
import { Subject } from './subject';

export { formatEntry } from './format';

export interface ProbeOptions {
  /** Which binary of the catalog it is, where its file name does not tell. */
  readonly name?: string;
  /** Its release, where `--version` does not tell. */
  readonly version?: string;
  readonly onProgress?: (step: string) => void;
}

/** Asks a real binary what it accepts. */
export function probe(binaryPath: string, options: ProbeOptions = {}): Promise<CatalogEntry> {
  return probeWithTables(binaryPath, options, binaryTable);
}

/** The tables suggest names to ask about, so whoever is changing them passes the current ones. */
export async function probeWithTables(binaryPath: string, options: ProbeOptions, tableOf: (binary: string) => BinaryTable): Promise<CatalogEntry> {
  const file = readExecutable(binaryPath);
  const { binary, recipe } = identify(options.name ?? basename(binaryPath));
  const givenVersion = options.version === undefined ? undefined : releaseOfTag(options.version);
  if (options.version !== undefined && givenVersion === undefined) throw new Error(`the version ${quote(options.version)} is not of the form X.Y.Z`);
  const progress = options.onProgress ?? (() => undefined);

  return Sandbox.with(resolve(binaryPath), async (sandbox) => {
    const helpText = await sandbox.run(['--help']);
    const help = parseHelp(helpText);
    if (help.flags.size === 0) throw new Error(`${binaryPath} lists no flags, so it is not a ${binary} that runs on this machine: ${lastLine(helpText)}`);
    if (!help.flags.has(recipe.signature)) throw new Error(`${binaryPath} has no --${recipe.signature}, so it is not ${binary}`);
    const version = givenVersion ?? await askVersion(sandbox, help, binaryPath);
    return ask({ binary, version, recipe, sandbox, help, literals: Literals.of(file), tableOf, progress });
  });
}

async function ask(subject: Subject): Promise<CatalogEntry> {
  const { binary, version, help, progress } = subject;
  progress(`flags of ${binary} ${version}`);
  const flags = await probeFlags(subject);
  const underscores = await takesUnderscores(subject);
  const emulates = await emulatedMinors(subject);
  progress('feature gates');
  const gates = help.flags.has('feature-gates') ? await probeGates(subject, emulates?.slice(0, -1) ?? []) : {};
  if (help.controllers.length > 0) progress('controllers');
  const controllers = help.controllers.length > 0 ? await probeControllers(subject) : undefined;
  const release = { version, evidence: 'binary', gates: 'binary', underscores, emulates };
  // Through JSON, so that the entry equals the one read back from its file.
  return JSON.parse(JSON.stringify({ formatVersion: ENTRY_FORMAT_VERSION, binary, release, flags, gates, controllers })) as CatalogEntry;
}

function readExecutable(path: string): Buffer {
  try {
    accessSync(path, constants.X_OK);
    return readFileSync(path);
  } catch (error) {
    throw new Error(`${path} is not a file that can be read and run: ${causeOf(error)}`);
  }
}

function identify(name: string): KnownBinary & { recipe: Recipe } {
  const known = KNOWN_BINARIES.find(({ binary, commands }) => binary === name || commands.includes(name));
  const recipe = known && RECIPES[known.kind];
  if (!known || !recipe) throw new Error(`${quote(name)} is not a binary that the probe knows; give its name as one of ${listOf(KNOWN_BINARIES.map(({ binary }) => binary), 'or')}`);
  return { ...known, recipe };
}

async function askVersion(sandbox: Sandbox, help: Help, binaryPath: string): Promise<string> {
  const version = help.flags.has('version') ? reportedVersion(await sandbox.run(['--version'])) : undefined;
  if (version === undefined) throw new Error(`${binaryPath} does not report its release; give the version as X.Y.Z`);
  return version;
}
