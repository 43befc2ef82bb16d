const STAGING = /(^|\/)k8s-staging-[^/]*\/|^gcr\.io\/cloud-provider-vsphere\/cpi\/ci\//;

const ABANDONED: readonly { readonly pattern: RegExp; readonly state: string }[] = [
  { pattern: /^k8s\.gcr\.io\//, state: 'k8s.gcr.io has been frozen since April 2023' },
  { pattern: /^(?:\w+\.)?gcr\.io\/(?:google[-_]containers|k8s-artifacts-prod)\//, state: 'this is an old address of k8s.gcr.io, which has been frozen since April 2023' },
  { pattern: /^gcr\.io\/cloud-provider-vsphere\//, state: 'gcr.io/cloud-provider-vsphere no longer hosts releases' },
];

export function isStaging(repository: string): boolean {
  return STAGING.test(repository);
}

/** Why the repository gets no more releases. */
export function abandonedState(repository: string): string | undefined {
  return ABANDONED.find(({ pattern }) => pattern.test(repository))?.state;
}
