import { imageTable, tagOfDigest } from '../../catalog/images';
import { KNOWN_BINARIES, KnownBinary, knownBinary } from '../../catalog/known-binaries';
import { ComponentKind } from '../../core/component';
import { ImageReference, repositoryPath } from '../../core/image-reference';
import { isUpstreamNumbering, releaseOfTag } from '../../core/version';

/** Where an image comes from: its publisher, a mirror that keeps the path, or anywhere else. */
export type Provenance = 'official' | 'mirror' | 'other';

export interface Recognised {
  readonly kind: ComponentKind;
  /** Unset for a cloud controller manager that is not in the catalog. */
  readonly known?: KnownBinary;
  readonly release?: string;
  readonly provenance: Provenance;
}

const ANY_CONTROLLER_MANAGER = /(^|-)cloud-controller-manager$/;

/** Part of the name of every binary and image that has rules. Most containers have none, and are passed over at once. */
export function mayBeOurs(word: unknown): boolean {
  return typeof word === 'string' && /autoscaler|cloud-|kube/.test(word);
}

export function binaryOfImage({ repository }: ImageReference): KnownBinary | undefined {
  return KNOWN_BINARIES.find(({ images }) => images.some((path) => repository === path || repository.endsWith(`/${path}`)));
}

/**
 * Tells which of our components a container runs.
 *
 * @param declaration The component annotation, when it is meant for this container.
 */
export function recognise(image: ImageReference, program: string, declaration: string | undefined): Recognised | undefined {
  const [declaredBinary, declaredTag = ''] = declaration?.split('@') ?? [];
  const ofImage = binaryOfImage(image);
  const known = knownBinary(declaredBinary) ?? KNOWN_BINARIES.find(({ commands }) => commands.includes(program)) ?? ofImage;
  if (!known) {
    const names = [program, image.repository.slice(image.repository.lastIndexOf('/') + 1)];
    return names.some((name) => ANY_CONTROLLER_MANAGER.test(name)) ? { kind: 'cloud-controller-manager', provenance: 'other' } : undefined;
  }
  const provenance = provenanceOf(known.binary, image.repository);
  const ofTag = releaseOfTag(image.tag ?? (image.digest && tagOfDigest(known.binary, image.digest)) ?? '');
  const release = provenance === 'other' ? releaseOfTag(declaredTag) ?? (ofTag && isUpstreamNumbering(known.binary, ofTag) ? ofTag : undefined) : ofTag ?? releaseOfTag(declaredTag);
  return { kind: known.kind, known, release, provenance };
}

export function provenanceOf(binary: string, repository: string): Provenance {
  const table = imageTable(binary);
  const official = [table.repository, Object.values(table.tags)[0]?.repository ?? table.repository];
  if (official.includes(repository)) return 'official';
  return official.some((name) => repository.endsWith(`/${repositoryPath(name)}`)) ? 'mirror' : 'other';
}
