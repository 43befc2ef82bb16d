import { factsFor, readEntries } from '../catalog/probed-files';
import { Component } from '../core/component';
import { Severity } from '../core/finding';
import { describeObject, KubeObject } from '../core/kube/object';
import { Report, RuleFinding, throwErrors } from '../core/report';
import { KubernetesVersion } from '../core/version';
import { applyWaivers } from '../core/waivers';
import { checkObjects, CheckOptions, Judgement } from './check-objects';
import { holdersOf, originOf } from './input/documents';
import { Input, Unreadable } from './input/files';
import { Position, positionOf } from './input/positions';
import { isInSecret, withoutSecrets } from './secrecy';
import { readWaiverFile } from './waiver-file';

export interface FileCheckOptions {
  readonly version?: KubernetesVersion;
  readonly complete?: boolean;
  readonly catalogFiles?: readonly string[];
  readonly waiverFile?: string;
}

export interface FileFinding extends Partial<Position> {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly fix: string;
  readonly subject?: string;
  /** The kind and name of the object. */
  readonly object?: string;
}

export interface RecognisedCluster {
  readonly cluster: string;
  readonly installer?: string;
  readonly kubernetesVersion?: string;
  readonly components: readonly { readonly component: string; readonly version?: string; readonly file?: string }[];
}

export interface FileReport {
  readonly findings: readonly FileFinding[];
  readonly recognised: readonly RecognisedCluster[];
  readonly unreadable: readonly Unreadable[];
  readonly counts: { readonly files: number; readonly objects: number; readonly waived: number };
}

export function fileOf(object: KubeObject): string | undefined {
  return originOf(holdersOf(object).at(-1) ?? object)?.document.source.file;
}

/** Throws when a catalog file cannot be used, since every verdict would rest on the wrong facts. */
export function checkOptions({ version, complete = false, catalogFiles }: FileCheckOptions): CheckOptions {
  const faults = new Report();
  const entries = readEntries(catalogFiles, faults);
  throwErrors(faults.findings, 'catalog');
  return { version, complete, fileOf, factsFor: (binary, release) => factsFor(binary, release, entries) };
}

export function checkFiles(input: Input, options: FileCheckOptions): FileReport {
  const fromFile = options.waiverFile === undefined ? [] : readWaiverFile(options.waiverFile, fileOf);
  // What is missing may be in the file that could not be read.
  const judgement = checkObjects(input.objects, checkOptions({ ...options, complete: options.complete && input.unreadable.length === 0 }));
  const findings = applyWaivers(judgement.findings, [...judgement.waivers, ...fromFile]);
  const waived = judgement.findings.length - findings.filter(({ rule }) => rule !== 'waiver-unused').length;
  const order = new Map(input.files.map((file, index) => [file as string | undefined, index]));
  const rank = ({ file }: FileFinding) => order.get(file) ?? order.size;
  return {
    findings: findings.map(placed).sort((left, right) => rank(left) - rank(right) || (left.line ?? 0) - (right.line ?? 0)),
    recognised: recognised(judgement),
    unreadable: input.unreadable,
    counts: { files: input.files.length, objects: input.objects.length, waived },
  };
}

export function placed(finding: RuleFinding): FileFinding {
  const { rule, severity, message, fix, subject, at } = withoutSecrets(finding);
  const object = at && holdersOf(at.object).find((holder) => !isInSecret(holder));
  return { rule, severity, message, fix, subject, ...(at && positionOf(at, subject)), object: object && describeObject(object) };
}

function recognised({ clusters }: Judgement): RecognisedCluster[] {
  const describe = ({ binary, kind, release, at }: Component) =>
    (isInSecret(at.object) ? { component: kind, file: fileOf(at.object) } : { component: binary ?? kind, version: release, file: fileOf(at.object) });
  return clusters.flatMap(({ found, served, components }) => {
    const mesh = found.objects.filter(({ object }) => object.kind === 'ControlPlaneRevision' || object.kind === 'GKEHubFeatureMembership');
    const all = [...components.map(describe), ...mesh.map(({ object }) => ({ component: String(object.kind), file: fileOf(object) }))];
    const distinct = [...new Map(all.map((component) => [JSON.stringify(component), component])).values()];
    if (found.installer === undefined && distinct.length === 0) return [];
    return { cluster: found.name, installer: found.installer, kubernetesVersion: served.version?.release, components: distinct };
  });
}
