import { rmSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { toolBinary } from '../support/binaries';
import { ADMIN_TOKEN, Credentials, writeKubeconfig } from '../support/credentials';
import { Daemon } from '../support/daemon';
import { eventually } from '../support/eventually';
import { freePorts } from '../support/ports';
import { LIVE_KUBECONFIG } from './scaffold';

/** The body of a 200 from a loopback port; undefined for any other answer, or none. */
function ask(port: number, path: string, ca: Buffer): Promise<string | undefined> {
  return new Promise((resolve) => {
    const request = get({ host: '127.0.0.1', port, path, ca, agent: false, timeout: 5000, headers: { authorization: `Bearer ${ADMIN_TOKEN}` } }, (response) => {
      let body = '';
      response.on('data', (chunk) => (body += chunk)).on('close', () => resolve(response.statusCode === 200 ? body : undefined));
    });
    request.on('timeout', () => request.destroy()).on('error', () => resolve(undefined));
  });
}

/** Runs `work` while the kube-apiserver in `folder` answers at the live kubeconfig. */
export async function withApiServer(folder: string, cwd: string, { certificate, key, tokenFile }: Credentials, ca: Buffer, work: () => Promise<void>): Promise<void> {
  const [port, ...etcdPorts] = await freePorts(3);
  const [client, peer] = etcdPorts.map((etcdPort) => `http://127.0.0.1:${etcdPort}`);
  writeKubeconfig(join(cwd, LIVE_KUBECONFIG), { port, caPath: certificate, token: ADMIN_TOKEN });
  const daemons = [
    new Daemon(toolBinary('etcd'), ['--data-dir=etcd', `--listen-client-urls=${client}`, `--advertise-client-urls=${client}`, `--listen-peer-urls=${peer}`,
      `--initial-advertise-peer-urls=${peer}`, `--initial-cluster=default=${peer}`, '--unsafe-no-fsync'], { cwd }),
    new Daemon(join(folder, 'kube-apiserver'), [`--etcd-servers=${client}`, '--bind-address=127.0.0.1', '--advertise-address=127.0.0.1', `--secure-port=${port}`,
      '--endpoint-reconciler-type=none', `--tls-cert-file=${certificate}`, `--tls-private-key-file=${key}`, `--token-auth-file=${tokenFile}`, '--authorization-mode=RBAC',
      '--service-cluster-ip-range=10.0.0.0/24', '--service-account-issuer=https://issuer.invalid', `--service-account-key-file=${key}`,
      `--service-account-signing-key-file=${key}`], { cwd }),
  ];
  try {
    await eventually(async () => {
      if (await ask(port, '/readyz', ca) === undefined) throw new Error('kube-apiserver is not ready');
    }, { daemons, timeoutMs: 420_000 });
    await work();
    const ended = daemons.find((daemon) => !daemon.running);
    if (ended) throw new Error(`The live verdicts cannot be trusted:\n${ended.report()}`);
  } finally {
    await Promise.all(daemons.map((daemon) => daemon.stop()));
    rmSync(join(cwd, 'etcd'), { recursive: true, force: true });
  }
}
