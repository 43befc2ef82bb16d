import { posix } from 'node:path';
import { Launch } from '../../catalog/images';
import { below, listAt, read, textAt } from '../../core/kube/object';
import { Report } from '../../core/report';
import { quote } from '../../core/wording';
import { ContainerComponent } from '../sources/workloads';
import { isShell, programName } from '../sources/wrappers';

const SEARCH_PATH = ['/usr/local/sbin', '/usr/local/bin', '/usr/sbin', '/usr/bin', '/sbin', '/bin'];

export function checkCommand({ launch, program, workload, title, line, kind }: ContainerComponent, report: Report): void {
  if (!launch) return;
  const { container } = workload;
  const command = listAt(read(container), 'command');
  const refuse = (why: string, at = below(container, command.length > 0 ? 'command' : 'args')) =>
    report.error('command-mismatch', { message: why, fix: `set command: [${quote(launch.command)}], with only flags in args`, subject: 'command', at });
  const wrapped = command.length > 0 && programName({ text: String(command[0]) }) === 'go-runner';

  if (kind === 'cluster-autoscaler' && isShell({ text: String(command[0]) })) return refuse(`the image of ${title} has no shell`);
  if (program === undefined) {
    if (line.flags.length === 0 && command.length === 0) return;
    if (wrapped || (command.length === 0 && launch.entrypoint === '/go-runner')) {
      refuse(`${wrapped ? 'the command' : `there is no command, and the entrypoint of ${title}`} is /go-runner, which rejects the flags meant for the binary`);
    } else if (command.length > 0 || launch.entrypoint === '') {
      refuse(`${command.length > 0 ? 'the command names no program' : `there is no command, and ${title} has no entrypoint`}, so the first flag is run as the program`);
    }
    return;
  }
  if (program.unresolved !== undefined || launch.path === undefined || isMounted(program.text, workload.container)) return;
  const isOurs = programName(program).endsWith(kind);
  // Only the autoscaler's image is known to hold nothing else.
  if ((isOurs || kind === 'cluster-autoscaler' || /\s/.test(program.text)) && !starts(program.text, launch, textAt(read(container), 'workingDir') ?? '/')) {
    refuse(`${title} has its binary at ${launch.path}, so ${quote(program.text)} cannot be started`, program.at);
  }
}

function starts(program: string, { path = '' }: Launch, workingDir: string): boolean {
  const candidates = program.includes('/') ? [posix.resolve(workingDir, program)] : SEARCH_PATH.map((folder) => `${folder}/${program}`);
  // Newer base images link /bin to /usr/bin, and the Windows image has a path of its own.
  return program.endsWith('.exe') || candidates.some((candidate) => candidate === path || candidate === `/usr${path}`);
}

function isMounted(path: string, container: ContainerComponent['at']): boolean {
  return listAt(read(container), 'volumeMounts').some((mount) => `${path}/`.startsWith(`${textAt(mount, 'mountPath')?.replace(/\/$/, '')}/`));
}
