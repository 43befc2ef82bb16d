// Run `npm install` here, then `pulumi preview --policy-pack PATH` in a stack's folder, with this folder as PATH.
import { PolicyPack } from '@pulumi/policy';
import { clusterPolicies } from 'cluster-constructs/policy';

new PolicyPack('cluster-policies', {
  policies: clusterPolicies({ kubernetesVersion: '1.34' }),
});
