import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Daemon } from './daemon';
import { eventually } from './eventually';
import { freePorts } from './ports';

/** The release that .ci/tools installs. */
const VERSION = '5.2.7';
const API_VERSIONS = { ec2: '2016-11-15', autoscaling: '2011-01-01' };

export const REGION = 'us-east-1';
export const ZONE = `${REGION}a`;

/** Reads the first element of a name from an answer. */
export type Answer = (element: string) => string;

/** A mock of AWS on loopback. */
export class Moto {
  public static async start(): Promise<Moto> {
    const binary = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'cluster-constructs', `moto-${VERSION}`, 'bin', 'moto_server');
    if (!existsSync(binary)) throw new Error(`${binary} is missing: run .ci/tools`);
    const [port] = await freePorts(1);
    const env = { MOTO_EC2_LOAD_DEFAULT_AMIS: 'false', AWS_EC2_METADATA_DISABLED: 'true' };
    const moto = new Moto(`http://127.0.0.1:${port}`, new Daemon(binary, ['--host=127.0.0.1', `--port=${port}`], { env }));
    try {
      await eventually(() => moto.call('ec2', 'DescribeVpcs'), { daemons: [moto.daemon], timeoutMs: 180_000 });
      return moto;
    } catch (error) {
      await moto.stop();
      throw error;
    }
  }

  private constructor(public readonly url: string, private readonly daemon: Daemon) {}

  public async call(service: keyof typeof API_VERSIONS, action: string, parameters: Record<string, string> = {}): Promise<Answer> {
    const response = await fetch(this.url, {
      method: 'POST',
      // moto checks no signature, but finds the service and the region here.
      headers: { authorization: `AWS4-HMAC-SHA256 Credential=dummy/20200101/${REGION}/${service}/aws4_request, SignedHeaders=host, Signature=dummy` },
      body: new URLSearchParams({ Action: action, Version: API_VERSIONS[service], ...parameters }),
    });
    const xml = await response.text();
    if (!response.ok) throw new Error(`${action} failed (${response.status}): ${xml}`);
    return (element) => {
      const found = new RegExp(`<${element}>([^<]*)<`).exec(xml);
      if (!found) throw new Error(`${action} answered with no ${element}: ${xml}`);
      return found[1];
    };
  }

  public stop(): Promise<void> {
    return this.daemon.stop();
  }
}
