/** Every rule id with its reason. Waivers name these ids, so none is ever renamed or removed. */
export const RULES = {
  'prop-invalid': 'A prop is misspelt, missing, of the wrong type, or holds text that its destination cannot carry.',
  'prop-conflict': 'Two props say different things, or a prop asks for what this cloud or release cannot do. Neither is dropped silently.',
  'patch-failed': 'A patch matches no object, or one of its operations cannot be applied.',
  'release-unavailable': 'The catalog knows no published image of this component for the version. Tags are looked up, never computed: many git tags never became images.',
  'release-unverified': 'The catalog has no facts for this release, so a neighbouring release stands in and names it does not know are only warnings.',
  'not-checked': 'A placeholder, a value set at run time or a missing version kept a rule from deciding.',
  'waiver-invalid': 'A waiver needs a known rule id and a reason.',
  'waiver-unused': 'A waiver that excuses nothing would hide the next real finding.',
  'image-invalid': 'The container runtime cannot parse the image reference.',
  'image-floating': 'With no tag, or a tag that moves, a later pull runs a build that nobody chose. A digest does not help, since installers resolve it again.',
  'image-staging': 'Staging repositories move their tags and delete their images.',
  'image-frozen': 'The repository is frozen or deleted and gets no releases.',
  'image-unpublished': 'The tag exists in git, or under another repository, but no image is known to have been published under this name.',
  'image-digest-mismatch': 'With a tag and a digest, the digest alone decides what runs.',
  'image-no-digest': 'A tag alone is only as fixed as its registry keeps it.',
  'command-mismatch': 'Entrypoints and binary paths change between releases, so the command has to belong to the image.',
  'flag-syntax': 'The flag parser stops at a stray word, a single dash or a missing value.',
  'flag-unknown': 'The binary exits on a flag that it does not have.',
  'flag-removed': 'The binary exits on a flag that an earlier release had.',
  'flag-too-new': 'The binary exits on a flag that only a later release has.',
  'flag-deprecated': 'The flag still works and is due to be removed.',
  'flag-value': 'The value does not parse as the type of the flag, or the binary refuses it.',
  'flag-conflict': 'The binary refuses this combination of flags, counting the defaults of those left unset.',
  'flag-missing': 'The binary does not start without this flag.',
  'flag-ineffective': 'The binary starts, but the flag does not do what it seems to.',
  'gate-unknown': 'The binary exits on a feature gate that it does not have, even one set to false.',
  'gate-removed': 'The binary exits on a feature gate that an earlier release had.',
  'gate-too-new': 'The binary exits on a feature gate that only a later release has.',
  'gate-locked': 'The binary exits when a locked feature gate is set to the other value.',
  'controller-unknown': 'The binary exits on a name in --controllers that it does not have, even after a minus sign.',
  'cidr-invalid': 'A controller that needs a pod or service range exits when the range is missing, malformed or the wrong size.',
  'node-group-invalid': 'The autoscaler exits on a node group that it cannot parse, and scales nothing when a name matches no group.',
  'node-group-missing': 'An autoscaler with no node groups and no discovery stays healthy and scales nothing.',
  'expander-priorities': 'Without usable priorities, the priority expander prefers nothing.',
  'cloud-config': 'The cloud provider exits on missing settings and ignores keys that it does not know.',
  'version-skew': 'An add-on is built and tested for one Kubernetes minor, and asks for the API versions of that minor.',
  'scheduling-toleration': 'A cloud controller manager has to run on nodes that still carry the taints which it is there to remove.',
  'scheduling-selector': 'The pod selects nodes that the cluster does not have, or that cannot run it.',
  'bootstrap-network': 'Cluster DNS, pod addresses and the pod network all wait for the cloud controller manager, so it cannot wait for them.',
  'probe-port': 'A probe that asks where nothing answers restarts the container for ever.',
  'file-not-mounted': 'The binary exits when a file that a flag names is not in the container.',
  'pod-invalid': 'The API server refuses the workload, or its pods.',
  'rbac-missing': 'Without a permission that it waits for, a controller exits, or stays healthy and does nothing.',
  'node-manager-missing': 'With the cloud-node controller off and no node manager, nodes keep the uninitialized taint.',
  'object-duplicate': 'Two objects with one kind, namespace and name overwrite each other.',
  'resource-set-invalid': 'Cluster API refuses the ClusterResourceSet, or cannot apply its payload.',
  'mesh-prerequisite': 'Google accepts the registration of a cluster that lacks what the mesh needs, and then stalls.',
  'mesh-location': 'The mesh feature is global, and a membership is found only in its own location.',
  'mesh-conflict': 'A fleet has one mesh feature, and a cluster has one membership, one management mode and one channel.',
  'mesh-revision': 'The API server accepts a ControlPlaneRevision with any name, namespace or none of the channels, and Google then stalls on it.',
  'mesh-legacy': 'Google has deprecated writing the ControlPlaneRevision by hand.',
  'mesh-order': 'Google installs the ControlPlaneRevision definition minutes after a cluster joins the fleet, so a first apply has to wait for it.',
} as const;

export type RuleId = keyof typeof RULES;

/** These leave nothing sound to render, so a waiver could only hide a missing object. */
export const UNWAIVABLE_RULES: readonly string[] = ['prop-invalid', 'prop-conflict', 'patch-failed', 'release-unavailable', 'waiver-invalid', 'waiver-unused'];

export function isRuleId(id: string): id is RuleId {
  return Object.hasOwn(RULES, id);
}
