import { parse } from 'yaml';
import { AwsCredentials, AzureCredentials, Cloud, CloudProvider, PodNetwork } from '../../../src';
import { ccm, CLOUD_PROVIDERS, expectRefusal, secret } from '../../support/synth';

const { gce, aws, azure, openstack, vsphere } = CLOUD_PROVIDERS;
const podCidrs = ['10.244.0.0/16'];
const configOf = (result) => Object.values(result.one('ConfigMap').data)[0] as string;
const azureWith = (options) => CloudProvider.azure({ subscriptionId: 's', resourceGroup: 'g', location: 'l', ...options });

test.each([
  ['1.31', undefined, 'v30.0.0', '/cloud-controller-manager'],
  ['1.32', undefined, 'v32.2.4', '/ko-app/cloud-controller-manager'],
  ['1.32', 'v32.2.5', 'v32.2.5', '/cloud-controller-manager'],
])('GCE on %s with version %s runs %s by %s', (kubernetes, version, tag, command) => {
  const { container, findings } = ccm({ cloudProvider: gce, version }, kubernetes);
  expect(container.image).toMatch(new RegExp(`:${tag}@sha256:`));
  expect(container.command).toEqual([command]);
  expect(findings).toEqual([]);
});

test('a Kubernetes version is not taken for a GCE release', () => {
  expectRefusal(ccm({ cloudProvider: gce, version: 'v1.34.0' }), 'release-unavailable', 'v34.2.0');
});

test.each([
  [gce, undefined, ['--allocate-node-cidrs=false', '--configure-cloud-routes=false', '--controllers=*,-nodeipam']],
  [gce, PodNetwork.cloudRoutes({ podCidrs }), ['--allocate-node-cidrs=true', '--cluster-cidr=10.244.0.0/16', '--configure-cloud-routes=true']],
  [gce, PodNetwork.aliasRanges({ podCidrs }), ['--allocate-node-cidrs=true', '--cidr-allocator-type=CloudAllocator', '--cluster-cidr=10.244.0.0/16', '--configure-cloud-routes=false']],
  [aws, PodNetwork.cloudRoutes({ podCidrs }), ['--allocate-node-cidrs=false', '--cluster-cidr=10.244.0.0/16', '--configure-cloud-routes=true']],
  [azure, PodNetwork.overlay({ podCidrs }), ['--allocate-node-cidrs=true', '--cluster-cidr=10.244.0.0/16', '--configure-cloud-routes=false', '--controllers=*,-cloud-node']],
])('one network choice sets the flags (%#)', (cloudProvider, podNetwork, expected) => {
  const { args, errors } = ccm({ cloudProvider, podNetwork });
  expect(args.filter((flag) => /cidr|routes|controllers/.test(flag))).toEqual(expected);
  expect(errors).toEqual([]);
});

test('a network that the cloud cannot make is refused', () => {
  expectRefusal(ccm({ cloudProvider: vsphere, podNetwork: PodNetwork.cloudRoutes({ podCidrs }) }), 'prop-conflict', 'PodNetwork.unmanaged()');
  expectRefusal(ccm({ cloudProvider: azureWith({}), podNetwork: PodNetwork.cloudRoutes({ podCidrs }) }), 'cloud-config', 'routeTableName');
  expectRefusal(ccm({ podNetwork: PodNetwork.unmanaged(), flags: { 'allocate-node-cidrs': true } }), 'prop-conflict', 'podNetwork');
});

test('GCE with a key file turns the metadata token off', () => {
  const result = ccm({ cloudProvider: CloudProvider.gce({ project: 'demo', nodeTags: ['a', 'b'], credentialsFile: secret }) });
  expect(configOf(result)).toBe('[global]\nproject-id = "demo"\nnode-tags = "a"\nnode-tags = "b"\nmultizone = true\ntoken-url = "nil"\n');
  expect(result.container.env[0].name).toBe('GOOGLE_APPLICATION_CREDENTIALS');
  expect(result.args).toContain('--cluster-name=dev-k8s-local');
});

test('AWS gets its cluster id, and a projected token for a role', () => {
  const result = ccm({ cloudProvider: CloudProvider.aws({ credentials: AwsCredentials.webIdentity('arn:aws:iam::111122223333:role/ccm') }) });
  expect(configOf(result)).toBe('[Global]\nKubernetesClusterID = "dev.k8s.local"\n');
  expect(result.pod.volumes[1].projected.sources[0].serviceAccountToken.audience).toBe('sts.amazonaws.com');
});

test('a key that AWS would ignore is reported', () => {
  const { findings } = ccm({ cloudProvider: CloudProvider.aws({ extraConfig: { ElbSecurityGrup: 'sg-1' } }) });
  expect(findings).toEqual([expect.objectContaining({ rule: 'cloud-config', fix: expect.stringContaining('ElbSecurityGroup') })]);
});

test('Azure keeps a client secret out of its JSON', () => {
  const credentials = AzureCredentials.servicePrincipal({ tenantId: 't', clientId: 'c', clientSecret: secret });
  const result = ccm({ cloudProvider: azureWith({ credentials }) });
  expect(JSON.parse(configOf(result))).toMatchObject({ tenantId: 't', aadClientId: 'c', vmType: 'vmss' });
  expect(result.container.env).toEqual([{ name: 'AZURE_CLIENT_SECRET', valueFrom: { secretKeyRef: secret } }]);
  expectRefusal(ccm({ cloudProvider: azureWith({ credentials }) }, '1.30'), 'prop-conflict', 'fromSecret');
  expectRefusal(ccm({ cloudProvider: azureWith({ extraConfig: { aadClientSecret: 'x' } }) }), 'prop-invalid', 'credential');
});

test('Azure comes with its node manager, which waits for routes', () => {
  const { objects } = ccm({ cloudProvider: azure, podNetwork: PodNetwork.cloudRoutes({ podCidrs }), apiServer: { host: 'api.example.com' } }, '1.35');
  const { containers: [container], tolerations } = objects.at(-1).spec.template.spec;
  expect(container.image).toContain('azure-cloud-node-manager:v1.35.9@');
  expect(container.args).toEqual(['--node-name=$(NODE_NAME)', '--wait-routes=true']);
  expect(container.env.slice(1)).toEqual([{ name: 'KUBERNETES_SERVICE_HOST', value: 'api.example.com' }, { name: 'KUBERNETES_SERVICE_PORT', value: '6443' }]);
  expect(tolerations).toEqual([{ operator: 'Exists' }]);
});

test('OpenStack reads clouds.yaml from a Secret', () => {
  expect(configOf(ccm({ cloudProvider: openstack }))).toMatch(/^\[Global\]\nuse-clouds = true\nclouds-file = ".*clouds\.yaml"\ncloud = "openstack"\n\n\[Route\]/);
});

test.each([['1.31', 'ClusterRole'], ['1.34', 'Role']])('vSphere on %s reads Secrets through a %s', (version, kind) => {
  const result = ccm({ cloudProvider: vsphere }, version);
  expect(parse(configOf(result)).global).toEqual({ port: 443, secretName: 'vsphere', secretNamespace: 'kube-system' });
  expect(result.objects.filter(({ rules }) => rules?.some(({ resources }) => resources.includes('secrets'))).map((role) => role.kind)).toEqual([kind]);
});

test('an existing file is mounted, and no ConfigMap is written', () => {
  const result = ccm({ cloudProvider: CloudProvider.fromHostPath(Cloud.AZURE, '/etc/kubernetes/azure.json') });
  expect(result.args).toContain('--cloud-config=/etc/kubernetes/azure.json');
  expect([result.one('ConfigMap'), result.errors]).toEqual([undefined, []]);
});

test('pods restart when the configuration changes', () => {
  const checksum = (project) => ccm({ cloudProvider: CloudProvider.gce({ project }) }).workload.spec.template.metadata.annotations;
  expect(checksum('one')).not.toEqual(checksum('two'));
});

test('the probe and the roles follow the flags', () => {
  const { container, objects, findings } = ccm({ securePort: 10268, flags: { 'leader-elect-resource-name': 'mine', 'use-service-account-credentials': true } });
  expect(container.livenessProbe.httpGet).toEqual({ scheme: 'HTTPS', host: '127.0.0.1', port: 10268, path: '/healthz' });
  expect(JSON.stringify(objects)).toMatch(/serviceaccounts\/token.*"resourceNames":\["mine"\]/);
  expect(findings).toEqual([]);
});

test('route permissions are listed only when routes are written', () => {
  expect(ccm().construct.cloudPermissions.actions).not.toContain('ec2:CreateRoute');
  expect(ccm({ podNetwork: PodNetwork.cloudRoutes({ podCidrs }) }).construct.cloudPermissions.actions).toContain('ec2:CreateRoute');
});

describe('for kops', () => {
  test('nothing is written, and the fragment holds the image and what the user chose', () => {
    const { construct, objects, findings } = ccm({ cloudProvider: gce, installedByKops: true, logLevel: 2, flags: { 'leader-elect': true } });
    expect(construct.kopsFragment).toEqual({ image: construct.image, logLevel: 2, leaderElection: { leaderElect: true } });
    expect([objects, findings]).toEqual([[], []]);
  });

  test('an image that needs a command is refused', () => {
    expectRefusal(ccm({ cloudProvider: gce, installedByKops: true }, '1.31'), 'command-mismatch', 'v32.2.4');
    expect(() => ccm({ cloudProvider: gce }, '1.31').construct.kopsFragment).toThrow('/go-runner');
  });

  test('a flag that kops cannot carry is refused', () => {
    expectRefusal(ccm({ installedByKops: true, flags: { profiling: false } }), 'prop-conflict', 'no field for --profiling');
  });
});
