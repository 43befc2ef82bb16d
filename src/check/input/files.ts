import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { KubeObject } from '../../core/kube/object';
import { decodeText } from '../../core/text';
import { causeOf } from '../../core/wording';
import { readObjects } from './documents';
import { lineAndColumn } from './positions';

export const LARGEST_FILE_BYTES = 32 * 1024 * 1024;
export const STANDARD_INPUT = '<stdin>';
const MANIFEST = /\.(ya?ml|json)$/i;
const SKIPPED_FOLDERS = ['node_modules', '.git'];
const RAW_TEMPLATE = /\{\{-?\s*(?:\.Values|\.Release|\.Chart|include|if|range|with|define|template|end|\/\*|\$)|^ *\{\{/m;

export interface Unreadable {
  readonly file: string;
  readonly line?: number;
  readonly message: string;
}

export interface Input {
  readonly files: readonly string[];
  readonly objects: readonly KubeObject[];
  readonly unreadable: readonly Unreadable[];
}

export interface ReadOptions {
  /** The bytes that the path `-` stands for. */
  readonly standardInput?: Uint8Array;
  /** Called often, with the share of the input that has been read. */
  onProgress?(file: string, share: number): void;
}

/** Reads files, and folders in the order in which kubectl would apply them. */
export function readInput(paths: readonly string[], { standardInput, onProgress }: ReadOptions = {}): Input {
  const unreadable: Unreadable[] = [];
  const found = [...new Set(paths)].flatMap((path) => (path === '-' ? { path: STANDARD_INPUT, real: path } : filesAt(path, true, new Set(), unreadable)));
  // Paths may overlap, and a file is read once.
  const seen = new Set<string>();
  const files = found.filter(({ real }) => !seen.has(real) && seen.add(real)).map(({ path }) => path);
  const objects = files.flatMap((file, index) => {
    try {
      const size = file === STANDARD_INPUT ? standardInput?.length ?? 0 : statSync(file).size;
      if (size > LARGEST_FILE_BYTES) throw new Error(`it is larger than the limit of ${LARGEST_FILE_BYTES / 1024 / 1024} MiB; split it`);
      return objectsIn(file, decodeText(file === STANDARD_INPUT ? standardInput ?? new Uint8Array() : readFileSync(file)), unreadable,
        (share) => onProgress?.(file, (index + share) / files.length));
    } catch (error) {
      unreadable.push({ file, message: causeOf(error) });
      return [];
    }
  });
  return { files, objects, unreadable };
}

function objectsIn(file: string, text: string, unreadable: Unreadable[], onProgress: (share: number) => void): KubeObject[] {
  if (text.includes('\0')) throw new Error('it is not text: it holds NUL bytes');
  const source = { file, text };
  const { objects, faults } = readObjects(source, onProgress);
  if (faults.length > 0) {
    const message = RAW_TEMPLATE.test(text) ? 'it is a template; render it first, for example with helm template' : `it is not valid YAML or JSON: ${faults[0].cause}`;
    unreadable.push({ file, line: lineAndColumn(source, faults[0].offset).line, message });
  }
  return objects;
}

function filesAt(path: string, named: boolean, seen: Set<string>, unreadable: Unreadable[]): { path: string; real: string }[] {
  try {
    const stats = statSync(path);
    // A pipe has no real path, and is read only when it is named.
    if (!stats.isDirectory() && !stats.isFile()) return named ? [{ path, real: path }] : [];
    if (stats.isFile() && !named && !MANIFEST.test(path)) return [];
    const real = realpathSync(path);
    if (seen.has(real)) return [];
    seen.add(real);
    if (stats.isFile()) return [{ path, real }];
    const found = readdirSync(path).filter((name) => !SKIPPED_FOLDERS.includes(name)).sort().flatMap((name) => filesAt(join(path, name), false, seen, unreadable));
    if (named && found.length === 0) throw new Error('the folder holds no .yaml, .yml or .json file');
    return found;
  } catch (error) {
    if (named || MANIFEST.test(path) || (error as NodeJS.ErrnoException).code !== 'ENOENT') unreadable.push({ file: path, message: causeOf(error) });
    return [];
  }
}
