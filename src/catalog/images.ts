import { Span } from '../core/binary-facts';
import { ImageReference } from '../core/image-reference';
import { memoize } from '../core/lazy';
import { within } from '../core/version';
import { dataFile } from './data-file';

/** How the images of a range of releases are started. */
export interface Launch extends Span {
  /** What we write as `command`. */
  readonly command: string;
  /** The binary's absolute path; unset where it is not established. */
  readonly path?: string;
  /** Empty for an image that has none; unset where it is not established. */
  readonly entrypoint?: string;
}

export interface PublishedTag {
  readonly digest?: string;
  /** Where it differs from the table's. */
  readonly repository?: string;
  /** Inferred from how the image is built. */
  readonly amd64Only?: boolean;
  /** Where the tag and digest were read; docs/catalog.md has the key. */
  readonly source: string;
}

/** One binary's file in `data/images`. Entries are never deleted. */
export interface ImageTable {
  readonly repository: string;
  /** The tag for each Kubernetes minor. */
  readonly defaults: Readonly<Record<string, string>>;
  readonly launch: readonly Launch[];
  /** Git tags that never became images. A tag in neither list is unknown, not absent. */
  readonly unpublished: readonly string[];
  readonly tags: Readonly<Record<string, PublishedTag>>;
}

export const imageTable = memoize((binary) => dataFile<ImageTable>(`images/${binary}`));

export function publishedTag(binary: string, tag: string | undefined): PublishedTag | undefined {
  const { tags } = imageTable(binary);
  return tag !== undefined && Object.hasOwn(tags, tag) ? tags[tag] : undefined;
}

export function publishedImage(binary: string, tag: string | undefined): ImageReference | undefined {
  const published = publishedTag(binary, tag);
  return published && { repository: published.repository ?? imageTable(binary).repository, tag, digest: published.digest };
}

export function defaultImage(binary: string, minor: number): ImageReference | undefined {
  return publishedImage(binary, imageTable(binary).defaults[`1.${minor}`]);
}

export function tagOfDigest(binary: string, digest: string): string | undefined {
  return Object.entries(imageTable(binary).tags).find(([, published]) => published.digest === digest)?.[0];
}

export function launchOf(binary: string, release: string): Launch | undefined {
  return imageTable(binary).launch.find(({ from, before }) => within(release, from, before));
}

/** The minors that have a default image, such as `1.21 to 1.24, 1.27 to 1.36`. */
export function describeMinors(binary: string): string {
  const minors = Object.keys(imageTable(binary).defaults).map((minor) => Number(minor.slice(2)));
  const starts = minors.filter((minor) => !minors.includes(minor - 1));
  const ends = minors.filter((minor) => !minors.includes(minor + 1));
  return starts.map((start, index) => (start === ends[index] ? `1.${start}` : `1.${start} to 1.${ends[index]}`)).join(', ');
}
