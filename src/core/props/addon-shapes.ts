import { AddonProps, CheckedProps, ComponentProps, ObjectPatch, PatchOperation, VersionedFlags } from './addon-props';
import { annotations, dnsLabel, labelKey, labels, labelValue, objectName } from './names';
import { PodOptions, RbacRule, ServiceAccountOptions, Toleration } from './pod-options';
import { anyText, boolean, Fields, integer, json, jsonObject, jsonWithKeys, like, list, matching, oneOf, record, required, satisfying, struct, text } from './shape';
import { targetCluster, versionText } from '../target-cluster';
import { releaseOfTag } from '../version';
import { waiverList } from '../waivers';

const isFlagText = (value: unknown) => typeof value === 'string' && !value.includes('\0');
const flagName = matching(/^(--)?[A-Za-z0-9][\w.-]*$/, 'a flag name, such as "max-nodes-total"');
const flagValue = satisfying(
  'a string, a number, a boolean or a list of strings',
  (value) => isFlagText(value) || typeof value === 'boolean' || Number.isFinite(value) || (Array.isArray(value) && Array.from(value).every(isFlagText)),
);
export const flags = like("{ 'max-nodes-total': 200 }", record(flagValue, flagName));

export const tolerations = list(struct<Toleration>({
  key: (value, path, report) => value === '' || labelKey(value, path, report),
  operator: oneOf(['Equal', 'Exists']),
  value: labelValue,
  effect: oneOf(['NoSchedule', 'PreferNoSchedule', 'NoExecute', '']),
  tolerationSeconds: integer(0),
}));

const podFields: Fields<PodOptions> = {
  namespace: dnsLabel,
  name: dnsLabel,
  containerName: dnsLabel,
  selectorLabels: labels,
  labels,
  annotations,
  podLabels: labels,
  podAnnotations: annotations,
  serviceAccount: struct<ServiceAccountOptions>({ name: objectName, create: boolean, annotations }),
  createRbac: boolean,
  extraRbacRules: list(struct<RbacRule>({
    apiGroups: list(anyText), resources: list(text), resourceNames: list(text), nonResourceURLs: list(text), verbs: required(list(text, 1)),
  })),
  resources: jsonWithKeys('requests', 'limits', 'claims'),
  replicas: integer(0),
  updateStrategy: jsonWithKeys('type', 'rollingUpdate'),
  nodeSelector: labels,
  tolerations,
  affinity: jsonWithKeys('nodeAffinity', 'podAffinity', 'podAntiAffinity'),
  topologySpreadConstraints: list(jsonWithKeys(
    'maxSkew', 'topologyKey', 'whenUnsatisfiable', 'labelSelector', 'minDomains', 'matchLabelKeys', 'nodeAffinityPolicy', 'nodeTaintsPolicy')),
  priorityClassName: objectName,
  hostNetwork: boolean,
  dnsPolicy: oneOf(['Default', 'ClusterFirst', 'ClusterFirstWithHostNet', 'None']),
  dnsConfig: jsonWithKeys('nameservers', 'searches', 'options'),
  podSecurityContext: jsonWithKeys(
    'appArmorProfile', 'fsGroup', 'fsGroupChangePolicy', 'runAsGroup', 'runAsNonRoot', 'runAsUser', 'seLinuxChangePolicy', 'seLinuxOptions',
    'seccompProfile', 'supplementalGroups', 'supplementalGroupsPolicy', 'sysctls', 'windowsOptions'),
  containerSecurityContext: jsonWithKeys(
    'allowPrivilegeEscalation', 'appArmorProfile', 'capabilities', 'privileged', 'procMount', 'readOnlyRootFilesystem', 'runAsGroup',
    'runAsNonRoot', 'runAsUser', 'seLinuxOptions', 'seccompProfile', 'windowsOptions'),
  env: list(struct<{ name: string; value: string; valueFrom: unknown }>({
    name: required(text),
    // The value may be a credential, so the message must not show it.
    value: (value, path, report) => typeof value === 'string'
      || report.error('prop-invalid', { message: `${path} is not a string`, fix: 'put the value in quotes', subject: path }),
    valueFrom: jsonObject,
  })),
  envFrom: list(jsonWithKeys('prefix', 'configMapRef', 'secretRef')),
  volumes: list(jsonObject),
  volumeMounts: list(jsonWithKeys('name', 'mountPath', 'readOnly', 'recursiveReadOnly', 'subPath', 'subPathExpr', 'mountPropagation')),
  imagePullSecrets: list(objectName),
  imagePullPolicy: oneOf(['Always', 'IfNotPresent', 'Never']),
};

/** What the upstream charts call our pod options. */
const POD_OPTIONS_IN_HELM = {
  replicaCount: 'replicas',
  fullnameOverride: 'name',
  additionalLabels: 'labels',
  extraEnv: 'env',
  extraVolumes: 'volumes',
  extraVolumeMounts: 'volumeMounts',
  securityContext: 'podSecurityContext or containerSecurityContext',
};

export const podOptions = struct(podFields, POD_OPTIONS_IN_HELM);

/** For a key that is given at the top of an add-on's props, the prop that was meant. */
export const MISPLACED_PROPS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(Object.keys(podFields).map((key) => [key, `pod.${key}`])),
  ...Object.fromEntries(Object.entries(POD_OPTIONS_IN_HELM).map(([key, ours]) => [key, `pod.${ours}`])),
  args: 'flags',
  extraArgs: 'flags',
};

export const checkedFields: Fields<CheckedProps> = {
  patches: list(struct<ObjectPatch>({
    kind: required(text),
    name: text,
    operations: required(list(struct<PatchOperation>({
      op: required(oneOf(['add', 'remove', 'replace', 'move', 'copy', 'test'])), path: required(text), value: json, from: text,
    }))),
  })),
  waivers: waiverList,
};

export const componentFields: Fields<ComponentProps> = {
  ...checkedFields,
  cluster: required(targetCluster),
  version: satisfying('a release in full, as a string such as "v1.33.4"', (value) => typeof value === 'string' && releaseOfTag(value) !== undefined),
  image: text,
  flags,
  versionedFlags: list(struct<VersionedFlags>({ minVersion: versionText, maxVersion: versionText, flags: required(flags) })),
  omitFlags: list(flagName),
  logLevel: integer(0),
};

export const addonFields: Fields<AddonProps> = { ...componentFields, pod: podOptions };
