import SemVer from 'semver/classes/semver';
import { memoize } from './lazy';

export const OLDEST_MINOR = 20;

export interface KubernetesVersion {
  readonly minor: number;
  /** `1.34`, or `1.34.2` when the patch was given. */
  readonly release: string;
  /** What a distribution appends, such as `+k3s1`. */
  readonly suffix: string;
}

const KUBERNETES_VERSION = /^v?1\.(0|[1-9]\d{0,2})(?:\.(0|[1-9]\d{0,3}))?([-+][0-9A-Za-z][0-9A-Za-z.+-]*)?$/;
const RELEASE_TAG = /^v?((?:0|[1-9]\d{0,5})\.(?:0|[1-9]\d{0,5})\.(?:0|[1-9]\d{0,5}))(?:[-+_].*)?$/;

export function parseKubernetesVersion(text: string): KubernetesVersion | undefined {
  const match = KUBERNETES_VERSION.exec(text.trim());
  if (!match) return undefined;
  const [, minor, patch, suffix = ''] = match;
  return { minor: Number(minor), release: patch === undefined ? `1.${minor}` : `1.${minor}.${patch}`, suffix };
}

/** The `X.Y.Z` of a release tag, without a vendor's suffix. */
export function releaseOfTag(tag: string): string | undefined {
  return RELEASE_TAG.exec(tag)?.[1];
}

/** Whether a private image's tag is numbered as the component's own releases are. GCE's start at 20.0.0, the others' at 1.0.0. */
export function isUpstreamNumbering(binary: string, release: string): boolean {
  return binary.startsWith('gce-') ? within(release, '20.0', '100.0') : within(release, '1.10', '2.0');
}

export function hasPatch(release: string): boolean {
  return release.split('.').length === 3;
}

const semver = memoize((release) => new SemVer(hasPatch(release) ? release : `${release}.0`));

export function compareReleases(left: string, right: string): number {
  return semver(left).compare(semver(right));
}

/** Whether `release` is `from` or later, and earlier than `before`. */
export function within(release: string, from: string | undefined, before?: string): boolean {
  return (from === undefined || compareReleases(release, from) >= 0) && (before === undefined || compareReleases(release, before) < 0);
}

/** The Kubernetes minor that a release is built for. GCE numbers its releases `34.2.0`, the others `1.34.2`. */
export function minorOf(release: string): number {
  const { major, minor } = semver(release);
  return major > 1 ? major : minor;
}
