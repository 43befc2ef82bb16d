import { factsFor, readEntries } from '../catalog/probed-files';
import { ServedCluster } from '../core/component';
import { append } from '../core/kube/bundle';
import { describeObject, KubeObject, nameOf, namespaceOf } from '../core/kube/object';
import { Waiver } from '../core/props/addon-props';
import { Report, RuleFinding } from '../core/report';
import { TargetCluster } from '../core/target-cluster';
import { applyWaivers, PlacedWaiver } from '../core/waivers';
import { checkObjects } from './check-objects';
import { holdersOf } from './input/documents';
import { withoutSecrets } from './secrecy';

/** One construct's part in a cluster. */
export interface Member {
  /** As they will be written, after every patch. */
  readonly objects: readonly KubeObject[];
  /** About its props. */
  readonly findings: readonly RuleFinding[];
  readonly waivers: readonly Waiver[];
  /** The same for members whose objects are applied together, such as a chart's. */
  readonly destination?: unknown;
  /** Set for what a cluster can have only one of. */
  readonly role?: string;
  /** Set when the objects are not of our making. */
  foreign?(object: KubeObject): ForeignPlace;
}

export interface ForeignPlace {
  /** The same for objects that are written to one file. */
  readonly file: unknown;
  /** Whether the user has asked for a place other than that in `objects`. */
  readonly reordered?: boolean;
}

/** Judges the constructs that serve one cluster together, and gives each its own findings. */
export function checkMembers<M extends Member>(cluster: TargetCluster | undefined, members: readonly M[]): Map<M, RuleFinding[]> {
  const memberOf = new Map(members.flatMap((member) => member.objects.map((object) => [object, member] as const)));
  const judgement = checkObjects([...memberOf.keys()], { ...servedCluster(cluster), oneCluster: true, fileOf: (object) => memberOf.get(object)?.foreign?.(object).file });
  const ownerOf = (object: KubeObject | undefined) => (object && memberOf.get(holdersOf(object).at(-1) ?? object)) ?? members[0];

  const findings = new Map(members.map((member) => [member, [...member.findings]]));
  const waivers = new Map<M, PlacedWaiver[]>(members.map((member) => [member, member.waivers.map((waiver) => ({ waiver, covers: () => true }))]));
  for (const finding of judgement.findings) {
    const member = ownerOf(finding.owner);
    const object = member.foreign && finding.owner && holdersOf(finding.owner).at(-1);
    if (object && (finding.rule === 'crd-order' || finding.rule === 'mesh-order') && member.foreign?.(object).reordered) continue;
    append(findings, member, object ? { ...finding, message: `in ${describeObject(object)}, ${finding.message}` } : finding);
  }
  for (const placed of judgement.waivers) append(waivers, ownerOf(placed.at?.object), placed);
  reportSecondRoles(members, findings);
  reportDuplicates(members.filter(({ role }) => role === undefined && cluster), findings);
  return new Map(members.map((member) => [member, applyWaivers(findings.get(member) ?? [], waivers.get(member) ?? []).map(withoutSecrets)]));
}

function servedCluster(cluster: TargetCluster | undefined): ServedCluster {
  // Each construct has reported any file that cannot be read.
  const entries = readEntries(cluster?._props.catalogFiles, new Report());
  return { version: cluster?._version, complete: cluster?._props.complete ?? false, factsFor: (binary, release) => factsFor(binary, release, entries) };
}

function reportSecondRoles<M extends Member>(members: readonly M[], findings: Map<M, RuleFinding[]>): void {
  const taken = new Set<string | undefined>();
  for (const member of members.filter(({ role }) => role !== undefined)) {
    if (taken.has(member.role)) {
      const message = `this cluster has a ${member.role} already, and it can have only one, with one management mode and one channel`;
      new Report(findings.get(member)).error('mesh-conflict', { message, fix: 'remove one of them', subject: member.role });
    }
    taken.add(member.role);
  }
}

function reportDuplicates<M extends Member>(members: readonly M[], findings: Map<M, RuleFinding[]>): void {
  const seen = new Map<string, M[]>();
  for (const member of members.filter(({ destination }) => destination !== undefined)) {
    const keyOf = (object: KubeObject) => `${object.kind} ${namespaceOf(object)} ${nameOf(object)}`;
    const duplicate = member.objects.find((object) => seen.get(keyOf(object))?.some(({ destination }) => destination === member.destination));
    for (const object of member.objects) append(seen, keyOf(object), member);
    if (!duplicate) continue;
    new Report(findings.get(member)).error('object-duplicate', {
      message: `${describeObject(duplicate)} is written by another construct of this cluster too`,
      fix: 'remove one of them, or give each its own pod.name',
      subject: describeObject(duplicate),
    });
  }
}
