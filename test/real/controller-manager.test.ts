import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { Testing } from 'cdk8s';
import { parse } from 'yaml';
import { AksEngineOptions, ControllerManagerProfile, Findings, KubeControllerManager, KubeControllerManagerProps, TargetCluster } from '../../src';
import { KUBERNETES_VERSIONS, kubernetesBinary } from './support/binaries';
import { runCommand } from './support/command';
import { ControlPlane } from './support/control-plane';
import { ADMIN_TOKEN, Credentials, writeCredentials } from './support/credentials';
import { Daemon } from './support/daemon';
import { eventually } from './support/eventually';
import { requireLoopbackOnly } from './support/isolation';
import { Manifest } from './support/kubectl';
import { freePorts } from './support/ports';

type Props = Omit<KubeControllerManagerProps, 'cluster'>;

const BINARY = 'kube-controller-manager';
const LIVE_VERSION = KUBERNETES_VERSIONS[0];
/** The files that the profiles name are under the first two, and the binary makes a plugin folder under the third. */
const NODE_FOLDERS = ['/etc', '/var/lib', '/usr/libexec'];

const aks = (options: AksEngineOptions): Props => ({ profile: ControllerManagerProfile.aksEngine({ dnsPrefix: 'prod', ...options }) });
const TYPED: Props = {
  clusterName: 'prod',
  podCidrs: ['10.244.0.0/16', 'fd00::/48'],
  serviceCidrs: ['10.96.0.0/16'],
  nodeCidrMaskSizeIpv4: 25,
  controllers: ['*', 'bootstrapsigner', '-ttl'],
  leaderElection: { leaseDuration: '30s' },
  certificates: { signingDuration: '24h' },
  nodeMonitorGracePeriod: '1m',
  terminatedPodGcThreshold: 100,
};
/** Each of these gives another command line. */
const LINES = Object.entries<Props>({
  'upstream': TYPED,
  'hardened': { profile: ControllerManagerProfile.hardened(), cloudProvider: 'external' },
  'aks-engine, Azure CNI': aks({}),
  'aks-engine, Azure CNI, dual stack': aks({ dualStack: true }),
  'aks-engine, kubenet': aks({ networkPlugin: 'kubenet' }),
  'aks-engine, kubenet, dual stack': aks({ networkPlugin: 'kubenet', dualStack: true }),
  'aks-engine, kubenet, IPv6 only': aks({ networkPlugin: 'kubenet', ipv6Only: true }),
  'aks-engine, flannel': aks({ networkPlugin: 'flannel' }),
  'aks-engine, cilium, dual stack': aks({ networkPolicy: 'cilium', dualStack: true }),
  'aks-engine, antrea, no RBAC': aks({ networkPlugin: 'antrea', networkPolicy: 'antrea', rbac: false }),
  'aks-engine, calico, external provider': aks({ networkPolicy: 'calico', useCloudControllerManager: true, dnsPrefix: undefined }),
  'aks-engine, Azure Stack': aks({ azureStack: true }),
});

const FOLDERS = new Set([
  ...KUBERNETES_VERSIONS.map((version) => dirname(kubernetesBinary(BINARY, version))),
  ...(process.env.MORE_KUBERNETES_BINARIES ?? '').split(delimiter).filter(Boolean).map((folder) => resolve(folder)),
]);
const RELEASES = [...FOLDERS].map((folder) => {
  requireLoopbackOnly();
  const [version, minor] = /1\.(\d+)\.\d+/.exec(execFileSync(join(folder, BINARY), ['--version'], { encoding: 'utf8' }))!;
  return { folder, version, minor: Number(minor) };
});

const scratch = mkdtempSync(join(tmpdir(), 'controller-manager-'));
let credentials: Credentials;

beforeAll(async () => {
  credentials = await writeCredentials(scratch);
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function synthesize(kubernetesVersion: string, props: Props): KubeControllerManager {
  const chart = Testing.chart();
  const construct = new KubeControllerManager(chart, 'kcm', { cluster: new TargetCluster({ name: 'prod', kubernetesVersion }), ...props });
  expect(Findings.of(chart).filter(({ severity }) => severity === 'error')).toEqual([]);
  return construct;
}

function rootWith(files: Record<string, string>): string {
  const root = mkdtempSync(join(scratch, 'root-'));
  for (const folder of [...NODE_FOLDERS, ...Object.keys(files).map(dirname)]) mkdirSync(join(root, folder), { recursive: true });
  for (const [path, content] of Object.entries(files)) writeFileSync(join(root, path), content);
  return root;
}

/** Arguments for `unshare` that run a command where it sees these files, and the machine's own folders are out of its reach. */
function onNode(files: Record<string, string>, command: readonly string[]): string[] {
  const mounts = NODE_FOLDERS.filter(existsSync).map((folder) => `mount --no-mtab --bind "$0${folder}" ${folder}`);
  return ['--mount', '--propagation=private', 'sh', '-c', `${mounts.join(' && ')} && exec "$@"`, rootWith(files), ...command];
}

describe.each(RELEASES)('on $version', ({ folder, version, minor }) => {
  // It opens the kubeconfig just after validation, so an in-tree cloud provider never starts.
  test.each(LINES)('%s gets past option validation', async (_, props) => {
    const stop = ['--kubeconfig=stop-here', `--tls-cert-file=${credentials.certificate}`, `--tls-private-key-file=${credentials.key}`];
    const command = [join(folder, BINARY), ...synthesize(version, props).args, ...stop];

    await expect(runCommand('unshare', onNode({}, command), { cwd: scratch })).rejects.toThrow('stop-here: no such file');
  });

  const apiVersions = Object.entries({ v1beta2: minor <= 25, v1beta3: minor >= 22, v1beta4: minor >= 31 }).flatMap(([name, served]) => (served ? [name] : []));
  for (const apiVersion of existsSync(join(folder, 'kubeadm')) ? apiVersions : []) {
    test.each(LINES.slice(0, 3))(`kubeadm ${apiVersion} writes the extraArgs of %s into its manifest`, async (_, props) => {
      const construct = synthesize(version, props);
      const extraArgs = apiVersion === 'v1beta4' ? construct.extraArgsList : construct.extraArgsMap;
      // With all of these given, kubeadm looks nothing up.
      const documents = [
        { kind: 'InitConfiguration', localAPIEndpoint: { advertiseAddress: '192.0.2.1' }, nodeRegistration: { name: 'node', criSocket: 'unix:///none.sock' } },
        { kind: 'ClusterConfiguration', kubernetesVersion: `v${version}`, controllerManager: { extraArgs } },
      ];
      const root = rootWith({ '/kubeadm.yaml': documents.map((document) => JSON.stringify({ apiVersion: `kubeadm.k8s.io/${apiVersion}`, ...document })).join('\n---\n') });

      await runCommand(join(folder, 'kubeadm'), ['init', 'phase', 'control-plane', 'controller-manager', '--config=/kubeadm.yaml', `--rootfs=${root}`]);

      const { command } = parse(readFileSync(join(root, `etc/kubernetes/manifests/${BINARY}.yaml`), 'utf8')).spec.containers[0];
      expect(command.filter((argument: string) => argument.slice(2).split('=')[0] in construct.extraArgsMap).sort()).toEqual([...construct.args].sort());
    });
  }
});

describe(`against the API server of ${LIVE_VERSION}`, () => {
  let plane: ControlPlane;

  beforeAll(async () => {
    plane = await ControlPlane.start({ version: LIVE_VERSION });
  });
  afterAll(() => plane?.stop());

  function filesAt(paths: readonly string[], user?: string): Record<string, string> {
    const kubeconfig = JSON.parse(readFileSync(plane.kubeconfig, 'utf8'));
    kubeconfig.users[0].user = { token: ADMIN_TOKEN, as: user };
    const contentOf = (path: string) => (/\.(crt|key)$/.test(path) ? readFileSync(path.endsWith('.crt') ? credentials.certificate : credentials.key, 'utf8') : JSON.stringify(kubeconfig));
    return Object.fromEntries(paths.map((path) => [path, contentOf(path)]));
  }

  async function expectControllersToStart(files: Record<string, string>, args: readonly string[], probe: { host: string; port: number; path: string }): Promise<void> {
    expect(args.filter((argument) => /^--cloud-provider=(?!external$)/.test(argument))).toEqual([]);
    // The default rate limit alone makes a start take up to 15 s.
    const daemon = new Daemon('unshare', onNode(files, [kubernetesBinary(BINARY, LIVE_VERSION), ...args, '--kube-api-qps=500', '--kube-api-burst=500']), { cwd: scratch });
    // As with the kubelet's probes, the certificate is not verified.
    const health = () => new Promise<string>((done, fail) => {
      get({ host: probe.host, port: probe.port, path: `${probe.path}?verbose`, rejectUnauthorized: false }, (response) => done(text(response))).on('error', fail);
    });
    try {
      // Controllers are listed only once all of them are built.
      await eventually(async () => expect(await health()).toMatch(/\[\+\]deployment-controller ok.*check passed/s), { daemons: [daemon] });
      expect((await health()).includes('node-ipam-controller')).toBe(args.includes('--allocate-node-cidrs=true'));
    } finally {
      await daemon.stop();
    }
  }

  test("the static pod's command line starts its controllers, with only the files that it mounts and the rights of a kubeadm node", async () => {
    const { containers: [{ args, livenessProbe }], volumes } = (synthesize(LIVE_VERSION, TYPED).staticPod as Manifest).spec;
    const files = filesAt(volumes.map(({ hostPath }: Manifest) => hostPath.path), 'system:kube-controller-manager');

    await expectControllersToStart(files, args, livenessProbe.httpGet);
  });

  test.concurrent.each(LINES)('%s starts its controllers', async (_, props) => {
    const { args, extraArgsMap } = synthesize(LIVE_VERSION, props);
    const [port] = await freePorts(1);
    const files = filesAt(Object.values(extraArgsMap).filter((value) => value.startsWith('/')));
    // An installer gives the kubeconfig. A lease of its own spares it the wait for the last one's to end.
    const line = [`--kubeconfig=${plane.kubeconfig}`, ...args, `--secure-port=${port}`, `--leader-elect-resource-name=lease-${port}`];

    await expectControllersToStart(files, line, { host: '127.0.0.1', port, path: '/healthz' });
  });
});
