/** What a component's cloud identity must be allowed to do. No list was tried against a real cloud. */
export interface CloudPermissions {
  /** AWS actions, Google Cloud permissions, Azure actions or vSphere privileges, ready for a policy or a custom role. */
  readonly actions: string[];
  /** Built-in roles that cover them, where the cloud has such. */
  readonly roles: string[];
}

/** `prefix` joined to each of the space-separated `names`. */
export function prefixed(prefix: string, names: string): string[] {
  return names.trim().split(/\s+/).map((name) => prefix + name);
}
