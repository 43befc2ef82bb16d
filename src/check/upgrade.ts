import { binaryTable } from '../catalog/binaries';
import { defaultImage, imageTable } from '../catalog/images';
import { Component, isControlPlane } from '../core/component';
import { formatImage, ImageReference, releaseOfImage } from '../core/image-reference';
import { COMPONENT_ANNOTATION } from '../core/kube/annotations';
import { textAt } from '../core/kube/object';
import { firstAtItsPlace, isError, RuleFinding } from '../core/report';
import { KubernetesVersion, minorOf } from '../core/version';
import { applyWaivers, PlacedWaiver } from '../core/waivers';
import { checkOptions, FileCheckOptions, FileFinding, fileOf, placed } from './check-files';
import { checkObjects } from './check-objects';
import { Input, Unreadable } from './input/files';
import { JudgedCluster, judgeCluster } from './judge-cluster';
import { isInSecret } from './secrecy';
import { ImageFacts } from './sources/workloads';
import { readWaiverFile } from './waiver-file';

export interface Break extends FileFinding {
  /** The first minor at which it holds. */
  readonly at: string;
}

export interface ClusterUpgrade {
  readonly cluster: string;
  readonly from: string;
  readonly to: string;
  /** Errors that it has today, which `check` lists. */
  readonly errorsToday: number;
  readonly breaks: readonly Break[];
  readonly rbac: readonly Break[];
  /** What could not be judged on the way, and what is newly deprecated. */
  readonly warnings: readonly Break[];
  readonly images: readonly { readonly component: string; readonly from: string; readonly to?: string; readonly file?: string }[];
  readonly gates: readonly { readonly gate: string; readonly at: string; readonly default: boolean; readonly setHere: boolean }[];
}

export interface UpgradeReport {
  readonly clusters: readonly ClusterUpgrade[];
  readonly unreadable: readonly Unreadable[];
}

/** `options.version` is where the clusters start that do not say so themselves. Throws when that is not known. */
export function planUpgrade(input: Input, to: KubernetesVersion, options: FileCheckOptions): UpgradeReport {
  const judgement = checkObjects(input.objects, checkOptions(options));
  const waivers = [...judgement.waivers, ...(options.waiverFile === undefined ? [] : readWaiverFile(options.waiverFile, fileOf))];
  const clusters = judgement.clusters.filter(({ found, components }) => found.installer !== undefined || components.length > 0);
  return { clusters: clusters.map((cluster) => upgradeOf(cluster, to, waivers)), unreadable: input.unreadable };
}

function upgradeOf(today: JudgedCluster, to: KubernetesVersion, waivers: readonly PlacedWaiver[]): ClusterUpgrade {
  const { found, served, components } = today;
  const from = served.version;
  const name = found.installer ? `the cluster ${found.name}` : 'the objects outside any cluster description';
  if (!from) throw new Error(`the version of ${name} is not known. Fix: give --from.`);
  if (from.minor > to.minor) throw new Error(`${name} is at ${from.release}, which is later than ${to.release}. Fix: give a later --to, or leave that cluster out.`);

  const unwaived = (findings: readonly RuleFinding[]) => applyWaivers(findings, waivers).filter(({ rule }) => rule !== 'waiver-unused');
  // A permission is to be added once, even if its lack gets worse on the way.
  const isNew = firstAtItsPlace(({ rule, severity, subject }) => `${rule === 'rbac-missing' ? '' : severity} ${rule.replace(/-(too-new|removed|unknown|locked)$/, '')} ${subject}`);
  today.findings.filter(({ rule, severity }) => rule !== 'rbac-missing' || isError({ severity })).forEach(isNew);

  const steps = Array.from({ length: to.minor - from.minor }, (_, index) => from.minor + 1 + index)
    .map((minor) => (minor === to.minor ? { ...to, suffix: from.suffix } : { minor, release: `1.${minor}`, suffix: from.suffix }));
  const arising = steps.flatMap((version) => unwaived(judgeCluster(found, { ...served, version, projected: true }).findings)
    .filter(isNew)
    .map((finding) => ({ ...placed(withConstructAdvice(finding)), at: `1.${version.minor}` })));
  const others = arising.filter(({ rule }) => rule !== 'rbac-missing');
  return {
    cluster: found.name,
    from: from.release,
    to: to.release,
    errorsToday: unwaived(today.findings).filter(isError).length,
    breaks: others.filter(isError),
    rbac: arising.filter(({ rule }) => rule === 'rbac-missing'),
    warnings: others.filter((finding) => !isError(finding)),
    images: imageMoves(components, to),
    gates: gateChanges(today, [from, ...steps]),
  };
}

/** Kubernetes releases its own images together, so the controller manager's tag holds for the others. */
function targetImage(binary: string, minor: number): ImageReference | undefined {
  const tag = isControlPlane(binary) && binary !== 'kubelet' ? defaultImage('kube-controller-manager', minor)?.tag : undefined;
  return defaultImage(binary, minor) ?? (tag === undefined ? undefined : { repository: imageTable(binary).repository, tag });
}

/** A construct moves its command and its roles with the version, so its output is not to be edited. */
function withConstructAdvice(finding: RuleFinding): RuleFinding {
  const mends = ['command-mismatch', 'rbac-missing'].includes(finding.rule) && textAt(finding.owner, 'metadata', 'annotations', COMPONENT_ANNOTATION) !== undefined;
  return mends ? { ...finding, fix: `change kubernetesVersion if a construct wrote this; otherwise ${finding.fix}` } : finding;
}

function imageMoves(components: readonly (Component & Partial<ImageFacts>)[], to: KubernetesVersion): ClusterUpgrade['images'] {
  return components.flatMap(({ binary, kind, image, imageText, provenance, at }) => {
    if (!image || imageText === undefined) return [];
    const target = binary === undefined ? undefined : targetImage(binary, to.minor);
    const [current, wanted] = [image, target].map((either) => either && releaseOfImage(either));
    if (current !== undefined && binary !== undefined && minorOf(current) === (wanted === undefined ? to.minor : minorOf(wanted))) return [];
    if (isInSecret(at.object)) return { component: kind, from: 'an image in a Secret', to: target && formatImage(target), file: fileOf(at.object) };
    const keepsMirror = provenance === 'mirror' && target && image.repository.endsWith(target.repository.slice(target.repository.indexOf('/')));
    return { component: binary ?? kind, from: imageText, to: target && formatImage(keepsMirror ? { ...target, repository: image.repository } : target), file: fileOf(at.object) };
  });
}

function gateChanges({ served, components }: JudgedCluster, versions: readonly KubernetesVersion[]): ClusterUpgrade['gates'] {
  const binary = 'kube-apiserver';
  const oldest = minorOf(binaryTable(binary).releases[0].version);
  const given = components.flatMap(({ line }) => line.all('feature-gates')).flatMap(({ value }) => value.split(',')).map((item) => item.replace(/^\s*(kube:)?|\s*=.*/gs, ''));
  const gatesAt = versions.map(({ release, minor }) => (minor < oldest ? undefined : served.factsFor(binary, release).gates?.current));
  return versions.slice(1).flatMap(({ minor }, index) => [...gatesAt[index + 1] ?? []]
    .filter(([name, gate]) => gatesAt[index]?.has(name) && gatesAt[index].get(name)?.default !== gate.default)
    .map(([name, gate]) => ({ gate: name, at: `1.${minor}`, default: gate.default, setHere: given.includes(name) })));
}
