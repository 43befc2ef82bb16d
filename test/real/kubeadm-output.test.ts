import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { stringify } from 'yaml';
import type { FileReport } from '../../src/check/check-files';
import { run } from '../../src/cli/run';
import { KUBERNETES_VERSIONS, kubernetesBinary } from './support/binaries';
import { runCommand } from './support/command';
import { objectsIn } from './support/synthesize';

async function check(path: string) {
  let text = '';
  const output = { write: (part: string) => (text += part) };
  const status = await run(['check', path, '--format=json'], { stdin: Readable.from([]), stdout: output, stderr: output });
  const { findings, recognised }: FileReport = JSON.parse(text);
  return {
    status,
    errors: findings.filter(({ severity }) => severity === 'error'),
    versions: recognised.map(({ kubernetesVersion }) => kubernetesVersion),
    components: recognised.flatMap(({ components }) => components.map(({ component }) => component)),
  };
}

describe.each(KUBERNETES_VERSIONS)('what kubeadm %s writes', (version) => {
  const kubeadm = (...args: string[]) => runCommand(kubernetesBinary('kubeadm', version), args);
  let defaults: string;
  let root: string;

  beforeAll(async () => {
    defaults = (await kubeadm('config', 'print', 'init-defaults', '--component-configs=KubeletConfiguration,KubeProxyConfiguration')).stdout;
  });
  beforeEach(() => void (root = mkdtempSync(join(tmpdir(), 'kubeadm-'))));
  afterEach(() => rmSync(root, { recursive: true, force: true }));

  /** Has kubeadm write the static pods for its own defaults, with these flags for the controller manager. */
  async function initWith(flags: Record<string, string>) {
    const documents = objectsIn(defaults);
    const [init, cluster] = ['InitConfiguration', 'ClusterConfiguration'].map((wanted) => documents.find(({ kind }) => kind === wanted));
    init.localAPIEndpoint.advertiseAddress = '192.0.2.1';
    cluster.kubernetesVersion = `v${version}`;
    cluster.controllerManager = { extraArgs: cluster.apiVersion.endsWith('v1beta3') ? flags : Object.entries(flags).map(([name, value]) => ({ name, value })) };
    writeFileSync(join(root, 'kubeadm.yaml'), documents.map((document) => stringify(document)).join('---\n'));
    await kubeadm('init', 'phase', 'control-plane', 'all', '--config=/kubeadm.yaml', `--rootfs=${root}`);
    return { config: join(root, 'kubeadm.yaml'), manifests: join(root, 'etc', 'kubernetes', 'manifests') };
  }

  test('its default configuration has no error', async () => {
    writeFileSync(join(root, 'defaults.yaml'), defaults);

    expect(await check(root)).toEqual({
      status: 0,
      errors: [],
      versions: [expect.stringContaining(version.replace(/\d+$/, ''))],
      components: expect.arrayContaining(['kubelet', 'kube-proxy']),
    });
  });

  test('its static pods have no error', async () => {
    const { manifests } = await initWith({});

    expect(await check(manifests)).toEqual({ status: 0, errors: [], versions: [version], components: ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler'] });
  });

  test('a removed flag, which kubeadm passes on, is an error at its line in both', async () => {
    for (const path of Object.values(await initWith({ 'pod-eviction-timeout': '1m' }))) {
      const { status, errors } = await check(path);

      expect({ status, errors }).toMatchObject({ status: 1, errors: [{ rule: 'flag-removed', subject: 'pod-eviction-timeout' }] });
      expect(readFileSync(errors[0].file!, 'utf8').split('\n')[errors[0].line! - 1]).toContain('pod-eviction-timeout');
    }
  });
});
