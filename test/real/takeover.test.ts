// The steps of docs/migrating.md, on objects that were created as Helm creates them: with no last-applied annotation.
import { AutoscalerProvider, AwsCredentials, CloudControllerManager, CloudProvider, ClusterAutoscaler, PodOptions, TargetCluster } from '../../src';
import { ControlPlane } from './support/control-plane';
import { Manifest } from './support/kubectl';
import { objectsIn, synthesize } from './support/synthesize';

const RBAC = 'rbac.authorization.k8s.io';
const CHART_LABEL = 'helm.sh/chart';
const AUTOSCALER = { name: 'old-scaler', containerName: 'scaler', selectorLabels: { app: 'scaler', release: 'old' } };
const CONTROLLER = { name: 'old-cloud', containerName: 'cloud', selectorLabels: { app: 'cloud' } };

function released(apiVersion: string, kind: string, name: string, body: object = {}): Manifest {
  const namespace = kind.startsWith('Cluster') ? undefined : 'kube-system';
  return { apiVersion, kind, metadata: { name, namespace, labels: { [CHART_LABEL]: 'old-1.0.0' } }, ...body };
}

function workload(kind: string, { name, containerName, selectorLabels }: typeof AUTOSCALER | typeof CONTROLLER, container: object, pod: object): Manifest {
  const spec = { serviceAccountName: name, containers: [{ name: containerName, image: 'old.invalid/old:1', ...container }], ...pod };
  return released('apps/v1', kind, name, { spec: { selector: { matchLabels: selectorLabels }, template: { metadata: { labels: selectorLabels }, spec } } });
}

function access(account: string, role: string): Manifest[] {
  return [
    released('v1', 'ServiceAccount', account),
    released(`${RBAC}/v1`, 'ClusterRole', role, { rules: [{ apiGroups: [''], resources: ['nodes'], verbs: ['*'] }] }),
    released(`${RBAC}/v1`, 'ClusterRoleBinding', role, {
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: role },
      subjects: [{ kind: 'ServiceAccount', name: account, namespace: 'kube-system' }],
    }),
  ];
}

const RELEASE = [
  ...access(AUTOSCALER.name, AUTOSCALER.name),
  ...access(CONTROLLER.name, 'old-cloud-nodes'),
  workload('Deployment', AUTOSCALER, {
    command: ['./scaler', '--old-flag'],
    env: [{ name: 'AWS_ACCESS_KEY_ID', valueFrom: { secretKeyRef: { name: 'old-keys', key: 'id' } } }],
    ports: [{ containerPort: 8085 }],
    volumeMounts: [{ name: 'old-certs', mountPath: '/old-certs' }],
  }, { volumes: [{ name: 'old-certs', hostPath: { path: '/old-certs' } }] }),
  workload('DaemonSet', CONTROLLER, { args: ['--old-flag'] }, { nodeSelector: { old: 'placement' } }),
];

function ours(change: PodOptions = {}): string {
  const cluster = new TargetCluster({ name: 'prod', kubernetesVersion: '1.34' });
  const credentials = AwsCredentials.webIdentity('arn:aws:iam::111122223333:role/autoscaler');
  return synthesize((chart) => {
    const cloudProvider = AutoscalerProvider.aws({ region: 'eu-west-1', autoDiscovery: {}, credentials });
    new ClusterAutoscaler(chart, 'autoscaler', { cluster, cloudProvider, pod: { ...AUTOSCALER, ...change } });
    new CloudControllerManager(chart, 'ccm', { cluster, cloudProvider: CloudProvider.aws({ region: 'eu-west-1' }), pod: CONTROLLER });
  });
}

/** The parts of a pod that an apply merges rather than replaces, and the command line. */
function shapeOf({ spec: { template: { spec } } }: Manifest) {
  const names = (items: Manifest[] = []) => items.map(({ name }) => name).sort();
  return {
    nodeSelector: spec.nodeSelector,
    volumes: names(spec.volumes),
    containers: spec.containers.map(({ name, image, command, args, env, volumeMounts }: Manifest) =>
      ({ name, image, command, args, env: names(env), mounts: names(volumeMounts) })),
  };
}

const isWorkload = ({ kind }: Manifest) => kind === 'Deployment' || kind === 'DaemonSet';
const listOf = (items: Manifest[]) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });

describe('taking over a Helm release', () => {
  let plane: ControlPlane;

  const workloads = async (): Promise<Manifest[]> => (await plane.kubectl.get('deployments,daemonsets', '--all-namespaces')).items;
  const recordRelease = () => plane.kubectl.run(['apply', 'set-last-applied', '--create-annotation', '--filename=-'], listOf(RELEASE));

  async function dryRun(yaml: string, ...options: string[]): Promise<Manifest[]> {
    const { stdout } = await plane.kubectl.run(['apply', ...options, '--dry-run=server', '--output=json', '--filename=-'], yaml);
    return JSON.parse(stdout).items.filter(isWorkload).map(shapeOf);
  }

  beforeAll(async () => {
    plane = await ControlPlane.start({ version: '1.34.3' });
  });
  afterAll(() => plane?.stop());

  describe.each([
    ['client-side', ['create']],
    ['server-side', ['apply', '--server-side']],
  ])('that was installed %s', (_how, install) => {
    beforeAll(() => plane.kubectl.run([...install, '--field-manager=helm', '--filename=-'], listOf(RELEASE)));
    afterAll(() => plane.kubectl.delete([...RELEASE, ...objectsIn(ours())]));

    test.each([
      ['a plain apply', []],
      ['a forced server-side apply', ['--server-side', '--force-conflicts']],
    ])('%s alone keeps the old key, volume and placement', async (_name, options) => {
      const [autoscaler, controller] = await dryRun(ours(), ...options);

      expect(autoscaler.containers[0].env).toContain('AWS_ACCESS_KEY_ID');
      expect(autoscaler.volumes).toContain('old-certs');
      expect(controller.nodeSelector).toEqual({ old: 'placement' });
    });

    test('another container name adds a second container', async () => {
      const [autoscaler] = await dryRun(ours({ containerName: undefined }));

      expect(autoscaler.containers).toHaveLength(2);
    });

    test('another selector is refused', () => expect(dryRun(ours({ selectorLabels: undefined }))).rejects.toThrow('field is immutable'));

    // Last, since it alone changes the cluster.
    test('an apply after set-last-applied leaves the same workloads, with our pods alone, and the chart label on what is left over', async () => {
      const before = await workloads();

      await recordRelease();
      await plane.kubectl.apply(ours());

      const after = await workloads();
      expect(after.map(({ metadata }) => metadata.uid)).toEqual(before.map(({ metadata }) => metadata.uid));
      expect(after.map(shapeOf)).toEqual(objectsIn(ours()).filter(isWorkload).map(shapeOf));

      const { items } = await plane.kubectl.get('serviceaccounts,clusterroles,clusterrolebindings,deployments,daemonsets', '--all-namespaces', `--selector=${CHART_LABEL}`);
      expect(items.map(({ kind, metadata }: Manifest) => `${kind} ${metadata.name}`)).toEqual(['ClusterRole old-cloud-nodes', 'ClusterRoleBinding old-cloud-nodes']);
    });
  });
});
