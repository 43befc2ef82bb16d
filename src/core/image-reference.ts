import { releaseOfTag } from './version';

export interface ImageReference {
  /** Registry and path. */
  readonly repository: string;
  readonly tag?: string;
  readonly digest?: string;
}

const REGISTRY = /^[A-Za-z0-9][A-Za-z0-9.-]*(?::\d+)?$|^\[[0-9A-Fa-f:]+\](?::\d+)?$/;
const PATH_PART = /^[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*$/;
const TAG = /^\w[\w.-]{0,127}$/;
const DIGEST = /^sha256:[0-9a-f]{64}$|^sha512:[0-9a-f]{128}$/;

/** Splits without judging, so that a repository is still known beside a placeholder for its tag. */
export function splitImage(text: string): ImageReference {
  const masked = text.replace(/\$\{[^{}]*\}|\{\{[^{}]*\}\}/g, (placeholder) => 'x'.repeat(placeholder.length));
  const nameEnd = masked.includes('@') ? masked.indexOf('@') : text.length;
  const colon = masked.indexOf(':', masked.lastIndexOf('/', nameEnd) + 1);
  const hasTag = colon >= 0 && colon < nameEnd;
  return {
    repository: text.slice(0, hasTag ? colon : nameEnd),
    tag: hasTag ? text.slice(colon + 1, nameEnd) : undefined,
    digest: nameEnd < text.length ? text.slice(nameEnd + 1) : undefined,
  };
}

/** Why a container runtime would refuse the reference. */
export function imageSyntaxProblem({ repository, tag, digest }: ImageReference): string | undefined {
  if (!isRepository(repository)) return 'its repository is not a registry followed by a lower-case path';
  if (tag !== undefined && !TAG.test(tag)) return 'its tag may hold only letters, digits, "_", "." and "-"';
  if (digest !== undefined && !DIGEST.test(digest)) return 'its digest is not "sha256:" and 64 hexadecimal digits';
  return undefined;
}

export function isRepository(repository: string): boolean {
  const [first, ...rest] = repository.split('/');
  const validFirst = rest.length > 0 ? REGISTRY.test(first) || PATH_PART.test(first) : PATH_PART.test(first);
  return repository.length <= 255 && validFirst && rest.every((part) => PATH_PART.test(part));
}

export function formatImage({ repository, tag, digest }: ImageReference): string {
  return `${repository}${tag === undefined ? '' : `:${tag}`}${digest === undefined ? '' : `@${digest}`}`;
}

export function releaseOfImage({ tag }: ImageReference): string | undefined {
  return releaseOfTag(tag ?? '');
}

export function repositoryPath(repository: string): string {
  return repository.slice(repository.indexOf('/') + 1);
}

/** Puts the mirror in place of the registry; path, tag and digest stay. */
export function throughMirror(image: ImageReference, mirror: string | undefined): ImageReference {
  return mirror === undefined ? image : { ...image, repository: `${mirror.replace(/\/$/, '')}/${repositoryPath(image.repository)}` };
}
