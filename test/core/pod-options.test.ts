import { autoscaler, ccm, expectRefusal } from '../support/synth';

const verbatim = {
  nodeSelector: { pool: 'system' },
  topologySpreadConstraints: [{ maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'DoNotSchedule' }],
  priorityClassName: 'high',
  dnsPolicy: 'None',
  dnsConfig: { nameservers: ['192.0.2.1'] },
};
const inContainer = { resources: { limits: { memory: '1Gi' } }, envFrom: [{ secretRef: { name: 'more' } }], imagePullPolicy: 'Always' };
const pod = {
  ...verbatim,
  ...inContainer,
  namespace: 'ops',
  name: 'release-name',
  containerName: 'main',
  selectorLabels: { app: 'old' },
  labels: { team: 'platform' },
  annotations: { owner: 'platform' },
  podLabels: { tier: 'system' },
  podAnnotations: { scrape: 'true' },
  serviceAccount: { name: 'account', annotations: { role: 'r' } },
  extraRbacRules: [{ apiGroups: [''], resources: ['endpoints'], verbs: ['get'] }],
  replicas: 2,
  updateStrategy: { type: 'Recreate' },
  tolerations: [{ key: 'dedicated', operator: 'Exists' }],
  affinity: { podAffinity: {} },
  podSecurityContext: { fsGroup: 7 },
  containerSecurityContext: { readOnlyRootFilesystem: null, runAsUser: 9 },
  env: [{ name: 'HTTPS_PROXY', value: 'http://proxy' }],
  volumes: [{ name: 'certs', emptyDir: {} }],
  volumeMounts: [{ name: 'certs', mountPath: '/certs' }],
  imagePullSecrets: ['pull'],
};

describe.each([['autoscaler', autoscaler], ['cloud controller manager', ccm]])('on the %s', (_, make) => {
  test('every option reaches its place', () => {
    const result = make({ pod });
    expect(result.findings).toEqual([]);
    expect(result.workload).toMatchObject({
      kind: 'Deployment',
      metadata: { name: 'release-name', namespace: 'ops' },
      spec: { replicas: 2, strategy: { type: 'Recreate' }, template: { metadata: { labels: { app: 'old', team: 'platform', tier: 'system' }, annotations: { scrape: 'true' } } } },
    });
    expect(result.workload.spec.selector).toEqual({ matchLabels: { app: 'old' } });
    expect(result.pod).toMatchObject({ ...verbatim, serviceAccountName: 'account', imagePullSecrets: [{ name: 'pull' }], securityContext: { fsGroup: 7 } });
    expect(result.pod.affinity.nodeAffinity).toBeUndefined();
    expect(result.container).toMatchObject({ ...inContainer, name: 'main' });
    expect(result.container.securityContext).toEqual({ allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] }, runAsUser: 9 });
    for (const key of ['tolerations', 'volumes']) expect(result.pod[key].at(-1)).toEqual(pod[key][0]);
    for (const key of ['env', 'volumeMounts']) expect(result.container[key].at(-1)).toEqual(pod[key][0]);
    expect(result.one('ClusterRole').rules.at(-1)).toEqual(pod.extraRbacRules[0]);
    expect(result.one('ServiceAccount').metadata.annotations.role).toBe('r');
    for (const { metadata } of result.objects) expect(metadata).toMatchObject({ labels: { team: 'platform' }, annotations: { owner: 'platform' } });
  });

  test('an existing account is bound but not written', () => {
    const result = make({ pod: { serviceAccount: { name: 'theirs', create: false } } });
    expect(result.one('ServiceAccount')).toBeUndefined();
    expect(result.one('ClusterRoleBinding').subjects[0].name).toBe('theirs');
  });

  test('roles that are managed elsewhere are said to be unchecked', () => {
    expect(make({ pod: { createRbac: false } }).rules).toEqual(['warning not-checked']);
  });

  test('options that the API server would refuse are errors', () => {
    expectRefusal(make({ pod: { podLabels: { 'app.kubernetes.io/name': 'other' } } }), 'pod-invalid', 'selector');
    expectRefusal(make({ pod: { volumeMounts: [{ name: 'x', mountPath: '/x' }] } }), 'pod-invalid', 'no volume');
    expectRefusal(make({ pod: { dnsPolicy: 'None' } }), 'pod-invalid', 'nameservers');
  });
});

test('a variable of ours is not overridden silently', () => {
  expectRefusal(autoscaler({ pod: { env: [{ name: 'AWS_REGION', value: 'x' }] } }), 'prop-conflict', 'AWS_REGION');
});
