import { defaultImage, imageTable, publishedImage, publishedTag, tagOfDigest } from '../../catalog/images';
import { abandonedState, isStaging } from '../../catalog/registries';
import { Component } from '../../core/component';
import { formatImage, imageSyntaxProblem, repositoryPath } from '../../core/image-reference';
import { below } from '../../core/kube/object';
import { requiredLabel } from '../../core/kube/scheduling';
import { hasPlaceholder } from '../../core/placeholder';
import { Report } from '../../core/report';
import { RuleId } from '../../core/rules';
import { minorOf, releaseOfTag } from '../../core/version';
import { quote } from '../../core/wording';
import { ImageFacts } from '../sources/workloads';
import { reportUnresolved } from './unresolved';

/** A word, a branch, or a version with no patch. */
const FLOATING_TAG = /^\D*$|^(?:release-)?v?\d{1,3}(?:\.\d+)?(?:\.x)?$|(?:^|[-_.])latest(?:$|[-_.])/;

export type ImageUse = ImageFacts & Pick<Component, 'binary' | 'title' | 'release' | 'cluster' | 'at' | 'workload'>;

type Raise = (fatal: boolean, rule: RuleId, why: string, fix?: string) => void;

export function checkImage(component: ImageUse, report: Report): void {
  const { image, imageText, workload } = component;
  const at = below(component.at, 'image');
  const raise: Raise = (fatal, rule, why, fix = pinnedFix(component)) =>
    report.errorIf(fatal, rule, { message: `image ${quote(imageText)} ${why}`, fix, subject: imageText, at });

  const abandoned = abandonedState(image.repository);
  if (isStaging(image.repository)) raise(true, 'image-staging', 'is in a staging repository, where tags move and images are deleted');
  else if (abandoned !== undefined) raise(true, 'image-frozen', `cannot be relied on: ${abandoned}`);

  if (hasPlaceholder(imageText)) return reportUnresolved({ text: imageText, at }, 'the image', report);
  const syntax = imageSyntaxProblem(image);
  if (syntax !== undefined) return raise(true, 'image-invalid', `is not valid: ${syntax}`);
  if (image.tag === undefined && image.digest === undefined) return raise(true, 'image-floating', 'has no tag, so it means latest');
  if (image.tag !== undefined && FLOATING_TAG.test(image.tag)) {
    return raise(true, 'image-floating', `has the floating tag ${image.tag}${image.digest ? ', which a digest pins only until it is resolved again' : ''}`);
  }
  checkAgainstCatalog(component, raise);
  if (component.provenance !== 'other' && component.binary !== undefined && publishedTag(component.binary, image.tag)?.amd64Only) {
    const onArm = workload && requiredLabel(workload.pod, (key, values) => key === 'kubernetes.io/arch' && !values.includes('amd64') && values.length > 0);
    const message = `the pod selects nodes that are not amd64, but ${component.title} seems to be built for amd64 alone`;
    if (onArm) report.warning('scheduling-selector', { message, fix: 'select amd64 nodes, or a multi-architecture release', subject: 'kubernetes.io/arch', at: onArm });
  }
}

function checkAgainstCatalog({ binary, image, provenance, release }: ImageUse, raise: Raise): void {
  const { tag, digest, repository } = image;
  const published = binary === undefined || provenance === 'other' ? undefined : publishedImage(binary, tag);
  if (binary !== undefined && tag !== undefined) {
    const actual = digest === undefined || digest === published?.digest ? undefined : tagOfDigest(binary, digest);
    if (actual !== undefined && releaseOfTag(tag) !== undefined && releaseOfTag(actual) !== releaseOfTag(tag)) return raise(true, 'image-digest-mismatch', `has the digest of ${actual}, so that is what runs`);
    if (provenance !== 'other' && imageTable(binary).unpublished.includes(tag)) {
      return raise(provenance === 'official', 'image-unpublished', 'names a git tag that was never published as an image');
    }
    if (provenance === 'official' && tag === release) return raise(true, 'image-unpublished', 'lacks the "v" that every published tag starts with');
    if (provenance === 'official' && release !== undefined) checkRepository(binary, repository, tag, release, raise);
  }
  if (digest !== undefined && published?.digest !== undefined && digest !== published.digest) {
    // A mirror that copies one architecture has digests of its own.
    raise(provenance === 'official', 'image-digest-mismatch', `has a digest that is not the one recorded for ${tag}`, `use ${formatImage({ ...published, repository })}`);
  } else if (digest === undefined && published?.digest !== undefined) {
    raise(false, 'image-no-digest', 'has no digest', `append @${published.digest}`);
  } else if (digest === undefined) {
    const unlisted = provenance !== 'other' && !published ? ', and the catalog does not know whether that tag was published' : '';
    raise(false, 'image-no-digest', `has no digest${unlisted}`, 'look the digest up in the registry and append it');
  }
}

/** Azure moved its images to a new path in the course of 1.32 to 1.34, so only the minors on either side are certain. */
function checkRepository(binary: string, repository: string, tag: string, release: string, raise: Raise): void {
  const expected = (publishedImage(binary, tag) ?? defaultImage(binary, minorOf(release)))?.repository;
  if (expected === undefined || expected === repository || (minorOf(release) >= 32 && minorOf(release) <= 34)) return;
  raise(true, 'image-unpublished', `is not where that release is published, which is ${repositoryPath(expected)}`, `use ${expected}:${tag}`);
}

function pinnedFix({ binary, cluster, release, image }: ImageUse): string {
  if (binary === undefined) return 'use a release tag with its digest';
  const sameRelease = publishedImage(binary, release === undefined ? image.tag : `v${release}`);
  const minor = cluster.version?.minor ?? (release === undefined ? undefined : minorOf(release));
  const best = sameRelease ?? (minor === undefined ? undefined : defaultImage(binary, minor));
  return `use ${best ? formatImage(best) : `a release tag of ${imageTable(binary).repository}`}`;
}
