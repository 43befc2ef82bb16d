const REFERENCE = /\$\$|\$\(([^)]*)\)/g;

/** Escapes text so that the kubelet hands it over unchanged, but for references to the variables that `keep` names. */
export function escapeReferences(text: string, keep: (name: string) => boolean = () => false): string {
  return text.replace(/\$(?=\$)|\$(?=\((?:([\w.-]+)\))?)/g, (dollar, name?: string) => (name !== undefined && keep(name) ? dollar : '$$'));
}

/** Expands `$(NAME)` as the kubelet does. `lookup` gives undefined for a variable that is not set. */
export function expandReferences(text: string, lookup: (name: string) => string | undefined): string {
  return text.replace(REFERENCE, (whole, name?: string) => (name === undefined ? '$' : lookup(name) ?? whole));
}
