import { resolve, dirname } from 'node:path';
import { describeObject, KubeObject, locate } from '../core/kube/object';
import { Waiver } from '../core/props/addon-props';
import { list, required, satisfying, struct, text } from '../core/props/shape';
import { Report, throwErrors } from '../core/report';
import { PlacedWaiver, waiverFields } from '../core/waivers';
import { readInput } from './input/files';

export const WAIVER_FORMAT_VERSION = 1;

interface FileWaiver extends Waiver {
  /** Relative to the waiver file. */
  readonly file?: string;
  /** Kind and name, such as `Deployment cluster-autoscaler`. */
  readonly object?: string;
}

const shape = struct({
  formatVersion: required(satisfying(`${WAIVER_FORMAT_VERSION}, the format that this release reads`, (value) => value === WAIVER_FORMAT_VERSION)),
  waivers: required(list(struct<FileWaiver>({ ...waiverFields, file: text, object: text }))),
});

/** Throws when the file cannot be used. */
export function readWaiverFile(path: string, fileOf: (object: KubeObject) => string | undefined): PlacedWaiver[] {
  const { objects, unreadable } = readInput([path]);
  if (unreadable.length > 0) throw new Error(`${path}${unreadable[0].line ? `:${unreadable[0].line}` : ''}: ${unreadable[0].message}`);
  if (objects.length !== 1) throw new Error(`${path}: a waiver file is one document, with formatVersion: ${WAIVER_FORMAT_VERSION} and a list of waivers`);
  const report = new Report();
  shape(objects[0], '', report);
  throwErrors(report.findings, path);

  return (objects[0].waivers as FileWaiver[]).map((waiver, index) => ({
    waiver,
    at: locate(objects[0], 'waivers', index),
    covers: ({ owner, at }) => [owner, at?.object].some((object) => object !== undefined
      && (waiver.object === undefined || waiver.object.replace('/', ' ') === describeObject(object))
      && (waiver.file === undefined || resolve(dirname(path), waiver.file) === resolve(fileOf(object) ?? ''))),
  }));
}
