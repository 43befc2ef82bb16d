import { at, check } from '../cli/command';
import { autoscaler, AUTOSCALER, AWS_CONTROLLER, awsController, BOOTS, pod, SCHEDULER, workload } from '../cli/manifests';

const FAULTY = { image: SCHEDULER, command: ['kube-scheduler', '--port=0'] };
const REMOVED = ['flag-removed port'];
const judge = (...objects: object[]) => check(objects, ...at('1.34'));

test.each(['Deployment', 'DaemonSet', 'StatefulSet', 'ReplicaSet', 'ReplicationController', 'Job'])('a component is found in a %s', async (kind) => {
  expect(await judge(workload(FAULTY, {}, kind))).toMatchObject({ errors: REMOVED, components: ['kube-scheduler 1.34.3'] });
});

test.each([
  ['a static pod', pod(FAULTY)],
  ['a List', { apiVersion: 'v1', kind: 'List', items: [{ kind: 'Service' }, pod(FAULTY)] }],
  ['a typed list, whose items have no kind', { apiVersion: 'v1', kind: 'PodList', items: [{ ...pod(FAULTY), kind: undefined }] }],
  ['a JSON array', [pod(FAULTY)]],
])('a component is found in %s', async (_, object) => {
  expect((await judge(object)).errors).toEqual(REMOVED);
});

test('a mirror is judged as the release that it copies', async () => {
  const image = 'mirror.example.com:5000/k8s/autoscaling/cluster-autoscaler:v1.34.3';
  const mirrored = workload({ image, command: ['/cluster-autoscaler', '--cloud-provider=clusterapi', '--max-empty-bulk-delete=5'] });
  expect(await judge(mirrored)).toMatchObject({ errors: ['flag-removed max-empty-bulk-delete'], components: ['cluster-autoscaler 1.34.3'] });
});

test('the annotation names a component whose image does not tell', async () => {
  const container = { image: 'example.com/placer:build-7', args: ['--port=0'] };
  expect((await judge(pod(container))).components).toEqual([]);
  expect((await judge(pod(container, {}, { annotations: { 'cluster-constructs/component': 'kube-scheduler@v1.34.3' } }))).errors).toEqual(REMOVED);
});

test.each([
  ['go-runner', { command: ['/go-runner', '--log-file=/var/log/s.log', '--also-stdout'], args: ['/usr/local/bin/kube-scheduler', '--port=0'] }],
  ["go-runner as the image's entrypoint", { args: ['--log-file', '/var/log/s.log', '/usr/local/bin/kube-scheduler', '--port=0'] }],
  ['sh -c', { command: ['/bin/sh', '-c', 'exec kube-scheduler --port=0 1>>/var/log/s.log 2>&1'] }],
  ['a script of several lines', { command: ['bash', '-ec'], args: ['# it\'s a comment\nmkdir -p /x\nkube-scheduler \\\n  --v="2" \\\n  --port=0 | tee /x/log\n'] }],
  ['a script that then asks about the program', { command: ['sh', '-c', 'kube-scheduler --port=0 &\npgrep kube-scheduler; wait'] }],
  ['a script that passes its arguments on', { command: ['sh', '-c', 'exec kube-scheduler "$@"', '--'], args: ['--port=0'] }],
  ['env', { command: ['env', 'A=b', 'kube-scheduler', '--port=0'] }],
])('flags are read through %s', async (_, container) => {
  expect((await judge(pod({ image: SCHEDULER, ...container }))).errors).toEqual(REMOVED);
});

describe('$(VAR)', () => {
  const withEnv = (more: object) => judge(pod({ image: SCHEDULER, command: ['kube-scheduler', '--leader-elect=$(ELECT)'], ...more }));

  test('is resolved where the pod states it', async () => {
    expect((await withEnv({ env: [{ name: 'ELECT', value: 'true' }] })).errors).toEqual([]);
    const { findings } = await withEnv({ env: [{ name: 'WORD', value: 'maybe' }, { name: 'ELECT', value: '$(WORD)' }] });
    expect(findings).toContainEqual(expect.objectContaining({ rule: 'flag-value', message: expect.stringContaining('"maybe"') }));
  });

  test.each([{ env: [{ name: 'ELECT', valueFrom: { configMapKeyRef: { name: 'a', key: 'b' } } }] }, { envFrom: [{ configMapRef: { name: 'a' } }] }])('is not judged when it is set at run time', async (more) => {
    const { errors, warnings } = await withEnv(more);
    expect(errors).toEqual([]);
    expect(warnings).toContainEqual(expect.stringMatching(/^not-checked/));
  });

  test('stays as written when nothing sets it', async () => {
    expect((await withEnv({})).errors).toEqual(['flag-value leader-elect']);
  });
});

test.each([
  ['a health-check sidecar', pod({ image: 'registry.k8s.io/kops/kube-apiserver-healthcheck:1.34.0', args: ['--port=0'] })],
  ['the DNS autoscaler', pod({ image: 'registry.k8s.io/cpa/cluster-proportional-autoscaler:latest' })],
  ['a Kustomize patch', workload({ args: ['--port=0'] })],
  ["another project's Cluster", { apiVersion: 'postgresql.cnpg.io/v1', kind: 'Cluster', spec: { kubernetesVersion: 1.3 } }],
])('%s is left alone', async (_, object) => {
  expect(await judge(object)).toMatchObject({ findings: [], recognised: [] });
});

test('a cloud that has no construct gets the rules common to all clouds', async () => {
  const { errors } = await judge(workload({ image: 'example.com/acme-cloud-controller-manager:latest', args: ['--cloud-provider=external'] }, { hostNetwork: true }));
  expect(errors.map((error) => error.split(' ')[0]).sort()).toEqual(['flag-value', 'image-floating', 'scheduling-toleration']);
});

test("a hosted control plane's controller needs no tolerations", async () => {
  const mounts = { volumeMounts: [{ name: 'k', mountPath: '/k' }] };
  const hosted = workload({ ...awsController().spec.template.spec.containers[0], args: ['--cloud-provider=aws', '--configure-cloud-routes=false', '--kubeconfig=/k/config'], ...mounts }, { volumes: [{ name: 'k' }] });
  expect((await judge(hosted)).errors).toEqual([]);
});

test("Azure's controller may wait for the node manager to lift the taint", async () => {
  const image = 'mcr.microsoft.com/oss/v2/kubernetes/azure-cloud-controller-manager:v1.34.10';
  const nodeManager = workload({ image: image.replace('controller', 'node'), command: ['cloud-node-manager', '--node-name=a'] }, BOOTS, 'DaemonSet');
  const running = (controllers: string) => judge(nodeManager, workload({ image, args: [`--controllers=${controllers}`, '--configure-cloud-routes=false', '--enable-dynamic-reloading=true'] }, { hostNetwork: true }));
  expect((await running('*,-cloud-node')).errors).toEqual([]);
  expect((await running('*')).errors).toEqual(['scheduling-toleration node.cloudprovider.kubernetes.io/uninitialized']);
});

test('a patch that sets only the image has only the image judged', async () => {
  expect((await judge(workload({ image: `${AWS_CONTROLLER}:v1.34.3` }))).errors).toEqual([]);
  expect((await judge(workload({ image: `${AWS_CONTROLLER}:v1.31.9` }))).errors).toEqual(['version-skew']);
});

test('in a listing of a cluster, a workload is judged once, and its past rollouts not at all', async () => {
  const owned = (object: object, kind: string) => ({ ...object, metadata: { name: 'it', ownerReferences: [{ kind, name: 'it' }] } });
  const replicaSet = (replicas: number) => owned({ kind: 'ReplicaSet', spec: { ...workload(FAULTY).spec, replicas } }, 'Deployment');
  expect((await judge(workload(FAULTY), replicaSet(1), owned(pod(FAULTY), 'ReplicaSet'))).errors).toEqual(REMOVED);
  expect((await judge(owned(pod(FAULTY), 'Node'), { kind: 'Node', metadata: { name: 'it' } })).errors).toEqual(REMOVED);
  expect((await judge(replicaSet(0))).errors).toEqual([]);
});

describe('other reports of the kinds of fault in the cases', () => {
  const controller = (image: string, container: object, spec = {}) => workload({ image, ...container }, { ...BOOTS, ...spec }, 'DaemonSet');
  const GCE = 'registry.k8s.io/cloud-provider-gcp/cloud-controller-manager';
  const gceFlags = ['--cloud-provider=gce', '--controllers=*,-nodeipam', '--configure-cloud-routes=false'];
  const OPENSTACK = 'registry.k8s.io/provider-os/openstack-cloud-controller-manager:v1.33.1';
  const routeless = ['--configure-cloud-routes=false'];

  test.each<[string, string, object, string]>([
    ['flags alone on OpenStack', '1.33', controller(OPENSTACK, { args: ['--cloud-provider=openstack'] }), 'command-mismatch'],
    ["GCE's usual path on a ko image", '1.32', controller(`${GCE}:v32.2.4`, { command: ['/cloud-controller-manager'], args: gceFlags }), 'command-mismatch'],
    ['flags alone on the autoscaler', '1.34', workload({ image: `${AUTOSCALER}:v1.34.3`, args: ['--cloud-provider=clusterapi'] }), 'command-mismatch'],
    ['a GCE tag that never became an image', '1.33', controller(`${GCE}:v33.0.0`, { command: ['/cloud-controller-manager'], args: gceFlags }), 'image-unpublished'],
    ['a staging autoscaler', '1.34', workload({ image: 'gcr.io/k8s-staging-autoscaling/cluster-autoscaler:v1.34.3', command: ['/cluster-autoscaler'] }), 'image-staging'],
    ["GCE's controller name on AWS", '1.34', awsController('v1.34.3', [...routeless, '--controllers=*,-nodeipam']), 'controller-unknown'],
    ['two IPv4 ranges', '1.34', awsController('v1.34.3', ['--cluster-cidr=10.0.0.0/16,10.1.0.0/16']), 'cidr-invalid'],
    ['an old AWS controller', '1.34', awsController('v1.31.9'), 'version-skew'],
    ['an autoscaler that needs newer APIs', '1.33', autoscaler('v1.35.0'), 'version-skew'],
    ['cluster DNS on AWS', '1.34', awsController('v1.34.3', routeless, { dnsPolicy: 'ClusterFirstWithHostNet' }), 'bootstrap-network'],
    ['a toleration with no value', '1.34', awsController('v1.34.3', routeless, { tolerations: [{ key: 'node.cloudprovider.kubernetes.io/uninitialized' }] }), 'scheduling-toleration'],
    ['a duration with no unit', '1.34', autoscaler('v1.34.3', '--scan-interval=10'), 'flag-value'],
    ['bounds the wrong way round', '1.34', autoscaler('v1.34.3', '--nodes=5:2:more'), 'node-group-invalid'],
    ['a flag and its value in one word', '1.34', autoscaler('v1.34.3', '--expander least-waste'), 'flag-'],
    ['a flag that YAML reads as a mapping', '1.34', pod({ image: SCHEDULER, command: ['kube-scheduler', { '--v': 2 }] }), 'pod-invalid'],
    ['a boolean in env', '1.34', pod({ image: SCHEDULER, command: ['kube-scheduler'], env: [{ name: 'A', value: true }] }), 'pod-invalid'],
    ['a boolean in a toleration', '1.34', awsController('v1.34.3', routeless, { tolerations: [{ key: 'node.cloudprovider.kubernetes.io/uninitialized', value: true }] }), 'pod-invalid'],
    ['args as one text', '1.34', pod({ image: SCHEDULER, command: ['kube-scheduler'], args: '--v=2' }), 'pod-invalid'],
  ])('%s', async (_, version, object, rule) => {
    expect((await check([object], ...at(version))).errors).toContainEqual(expect.stringMatching(`^${rule}`));
  });
});
