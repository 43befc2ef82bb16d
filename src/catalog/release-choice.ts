import { BinaryFacts } from '../core/binary-facts';
import { formatImage, splitImage, throughMirror } from '../core/image-reference';
import { Runnable } from '../core/kube/workload';
import { ComponentProps } from '../core/props/addon-props';
import { Report } from '../core/report';
import { isUpstreamNumbering, minorOf, releaseOfTag } from '../core/version';
import { listOf } from '../core/wording';
import { defaultImage, describeMinors, imageTable, launchOf, publishedImage, tagOfDigest } from './images';
import { factsFor, readEntries } from './probed-files';

/** Image, command and facts of one release, which always move together. */
export interface ChosenRelease extends Runnable {
  readonly release: string;
  readonly facts: BinaryFacts;
}

export function chooseRelease(binary: string, props: Pick<ComponentProps, 'cluster' | 'version' | 'image'>, report: Report): ChosenRelease | undefined {
  const { minor } = props.cluster._version;
  const given = props.image === undefined ? undefined : splitImage(props.image);
  const tagged = releaseOfTag(given?.tag ?? (given?.digest && tagOfDigest(binary, given.digest)) ?? '');
  const ofImage = tagged !== undefined && isUpstreamNumbering(binary, tagged) ? tagged : undefined;
  const asked = releaseOfTag(props.version ?? '');
  if (asked !== undefined && ofImage !== undefined && asked !== ofImage && publishedImage(binary, given?.tag)) {
    report.error('prop-conflict', { message: `version is ${props.version}, but image is release ${ofImage}`, fix: 'remove one of them' });
  }

  const release = asked ?? ofImage ?? releaseOfTag(defaultImage(binary, minor)?.tag ?? '');
  if (release === undefined) {
    report.error('release-unavailable', {
      message: `the catalog has no ${binary} release for Kubernetes 1.${minor}; it has them for ${describeMinors(binary)}`,
      fix: 'give the release to run as version, or a whole image reference with its release tag as image',
    });
    return undefined;
  }

  const table = imageTable(binary);
  const published = publishedImage(binary, `v${release}`) ?? { repository: repositoryNear(binary, release), tag: `v${release}` };
  if (props.image === undefined && release.startsWith('1.') !== Object.keys(table.tags)[0].startsWith('v1.')) {
    const near = listOf(Object.keys(table.tags).filter((tag) => minorOf(tag.slice(1)) === minorOf(release)), 'or');
    report.error('release-unavailable', { message: `${binary} has no release ${props.version}: it numbers its releases another way`, fix: `use ${near || 'one of its own tags'}` });
    return undefined;
  }
  return {
    release,
    facts: factsFor(binary, release, readEntries(props.cluster._props.catalogFiles, report)),
    image: props.image ?? formatImage(throughMirror(published, props.cluster._props.imageMirror)),
    command: [(launchOf(binary, release) ?? table.launch[0]).command],
    declaration: asked !== undefined && props.image !== undefined ? `${binary}@v${release}` : binary,
  };
}

/** A tag that the user names and the catalog lacks is looked for where its minor's default is. */
function repositoryNear(binary: string, release: string): string {
  const { tags, repository } = imageTable(binary);
  const oldest = Object.keys(tags)[0];
  return (defaultImage(binary, minorOf(release)) ?? (minorOf(release) < minorOf(oldest.slice(1)) ? publishedImage(binary, oldest) : undefined))?.repository ?? repository;
}
