import { requirePackage } from './packages';

// Imported first by the entry, so that a missing package gets our message and not Node's.
for (const name of ['@pulumi/pulumi', '@pulumi/kubernetes'] as const) requirePackage(name, 'cluster-constructs/pulumi');
