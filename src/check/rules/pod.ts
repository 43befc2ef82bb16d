import { posix } from 'node:path';
import { MASTER_ROLE } from '../../addons/cloud-controller-manager/bootstrap';
import { listenAddress } from '../../addons/cluster-autoscaler/address';
import { below, isRecord, listAt, locate, Location, read, recordAt, textAt, valueAt } from '../../core/kube/object';
import { hasOwnNodeRoles, requiredLabel } from '../../core/kube/scheduling';
import { hasPlaceholder } from '../../core/placeholder';
import { Report } from '../../core/report';
import { quote } from '../../core/wording';
import { ContainerComponent } from '../sources/workloads';

const FILE_FLAGS = ['cloud-config', 'kubeconfig', 'grpc-expander-cert', 'scheduler-config-file', 'tls-cert-file', 'tls-private-key-file', 'client-ca-file'];

export function checkPod(component: ContainerComponent, report: Report): void {
  checkSpec(component, report);
  checkStrings(component, report);
  checkPlacement(component, report);
  checkFiles(component, report);
  for (const probe of ['livenessProbe', 'startupProbe', 'readinessProbe']) checkProbe(component, below(component.workload.container, probe, 'httpGet'), report);
}

function checkSpec({ workload: { pod, container, template, kind } }: ContainerComponent, report: Report): void {
  const refuse = (at: Location, message: string, fix: string) => report.error('pod-invalid', { message, fix, at });
  const { object } = pod;
  const selector = recordAt(object, 'spec', 'selector', 'matchLabels');
  if (kind !== 'Pod' && valueAt(object, 'spec', 'selector', 'matchLabels') && Object.keys(selector).length === 0 && listAt(object, 'spec', 'selector', 'matchExpressions').length === 0) {
    refuse(locate(object, 'spec', 'selector'), 'the selector is empty', 'select at least one label');
  }
  for (const [key, value] of Object.entries(selector)) {
    if (typeof value !== 'string' || read(template, 'metadata', 'labels', key) === value) continue;
    refuse(below(template, 'metadata', 'labels', key), `the selector wants ${key}=${value}, which the pods' labels do not have`, 'make them agree; selectorLabels sets both');
  }
  const volumes = listAt(read(pod), 'volumes').map((volume) => textAt(volume, 'name'));
  volumes.forEach((name, index) => {
    if (volumes.indexOf(name) !== index) refuse(below(pod, 'volumes', index), `two volumes are named ${name}`, 'rename one');
  });
  listAt(read(container), 'volumeMounts').forEach((mount, index) => {
    const name = textAt(mount, 'name');
    if (!volumes.includes(name) && kind !== 'StatefulSet') refuse(below(container, 'volumeMounts', index), `the mount ${name} has no volume`, 'add a volume of that name');
  });
  if (read(pod, 'dnsPolicy') === 'None' && listAt(read(pod), 'dnsConfig', 'nameservers').length === 0) {
    refuse(below(pod, 'dnsPolicy'), 'dnsPolicy is None, and dnsConfig has no nameservers', 'give dnsConfig.nameservers');
  }
  const security = { ...recordAt(read(pod), 'securityContext'), ...recordAt(read(container), 'securityContext') };
  if (security.runAsNonRoot === true && security.runAsUser === 0) {
    refuse(below(container, 'securityContext'), 'runAsUser is 0 while runAsNonRoot is true', 'set runAsNonRoot: false');
  }
  if (security.privileged === true && security.allowPrivilegeEscalation === false) {
    refuse(below(container, 'securityContext'), 'privileged is true while allowPrivilegeEscalation is false', 'set allowPrivilegeEscalation: true');
  }
}

/** What YAML reads as another type when the quotes are left out. */
function checkStrings({ workload: { pod, container } }: ContainerComponent, report: Report): void {
  const refuse = (at: Location, message: string, fix = 'put it in quotes') => report.error('pod-invalid', { message, fix, at });
  const items = (at: Location, ...path: string[]) => listAt(read(at)).map((_, index) => below(at, index, ...path));
  const places = {
    command: items(below(container, 'command')),
    args: items(below(container, 'args')),
    env: items(below(container, 'env'), 'value'),
    tolerations: items(below(pod, 'tolerations'), 'value'),
    nodeSelector: Object.keys(recordAt(read(pod), 'nodeSelector')).map((key) => below(pod, 'nodeSelector', key)),
  };
  for (const [field, list] of Object.entries(places)) {
    for (const at of list) {
      const value = read(at);
      if (typeof value === 'number' || typeof value === 'boolean') refuse(at, `${field} holds the ${typeof value} ${value}, not a string`);
      // Any other mapping may be an unquoted {{ x }}.
      const flag = isRecord(value) ? Object.keys(value).find((key) => key.startsWith('-')) : undefined;
      if (flag !== undefined) refuse(at, `${field} holds a mapping, since a colon and a space follow ${flag}`, 'write --name=value, in quotes');
    }
  }
  for (const field of ['command', 'args']) {
    const text = textAt(read(container), field);
    if (text !== undefined && !hasPlaceholder(text)) refuse(below(container, field), `${field} is one string, not a list`, 'write a list, with one word in each item');
  }
}

function checkPlacement({ workload, cluster, title }: ContainerComponent, report: Report): void {
  const { version } = cluster;
  const at = requiredLabel(workload.pod, (key) => key === MASTER_ROLE);
  if (!at || (version && version.minor < 24) || hasOwnNodeRoles(cluster, workload)) return;
  report.errorIf(version !== undefined, 'scheduling-selector', {
    message: `${title} selects nodes by ${MASTER_ROLE}, a label that kubeadm and kops dropped in 1.24`,
    fix: 'select node-role.kubernetes.io/control-plane',
    subject: MASTER_ROLE,
    at,
  });
}

function checkFiles({ line, workload, provenance, title, bundle }: ContainerComponent, report: Report): void {
  const mounts = listAt(read(workload.container), 'volumeMounts').map((mount) => ({ mount, path: posix.resolve('/', textAt(mount, 'mountPath') ?? '') }));
  // Someone's own image may hold the file, and a webhook's or placeholder's mount cannot be seen.
  if (provenance === 'other' || mounts.some(({ path }) => hasPlaceholder(path))) return;
  for (const name of FILE_FLAGS.filter((flag) => line.last(flag)?.fact)) {
    const given = line.text(name);
    if (!given?.startsWith('/') || given.startsWith('/var/run/secrets/')) continue;
    const file = posix.resolve(given);
    const holder = mounts.filter(({ path }) => `${file}/`.startsWith(`${path}/`)).sort((left, right) => right.path.length - left.path.length)[0];
    const volume = listAt(read(workload.pod), 'volumes').find((candidate) => textAt(candidate, 'name') === textAt(holder?.mount, 'name'));
    const configMap = bundle.named('ConfigMap', textAt(volume, 'configMap', 'name'), workload.namespace);
    const key = holder && (textAt(holder.mount, 'subPath') ?? posix.relative(holder.path, file));
    const lacksKey = configMap && key && !valueAt(volume, 'configMap', 'items') && ['data', 'binaryData'].every((field) => valueAt(configMap, field, key) === undefined);
    if (holder && !lacksKey) continue;
    const unread = name === 'grpc-expander-cert' ? line.text('expander')?.split(',').includes('grpc') === false : /^(tls|client-ca)-/.test(name) && line.int('secure-port') === 0;
    report.errorIf(!unread, 'file-not-mounted', {
      message: `--${name} is ${quote(given)}, but ${holder ? `the ConfigMap mounted there has no key ${key}` : 'no volume is mounted there'}, ${unread ? `though with these flags ${title} never reads it` : `so ${title} exits`}`,
      fix: 'mount the file at that path',
      subject: name,
      at: line.placeOf(name),
    });
  }
}

function checkProbe({ kind, line, title, workload, facts }: ContainerComponent, at: Location, report: Report): void {
  const probe = read(at);
  if (!probe || !facts) return;
  const named = listAt(read(workload.container), 'ports').find((port) => valueAt(port, 'name') === valueAt(probe, 'port'));
  const asked = named ? valueAt(named, 'containerPort') : valueAt(probe, 'port');
  const scheme = textAt(probe, 'scheme') ?? 'HTTP';
  const alone = listAt(read(workload.pod), 'containers').length === 1;
  const refuse = (why: string, fix: string) => report.errorIf(alone, 'probe-port', { message: `the ${at.path.at(-2)} asks ${why}`, fix, at });

  const [flag, served, wanted] = kind === 'cluster-autoscaler' ? ['address', listenAddress(line)?.port, 'HTTP'] : ['secure-port', line.int('secure-port'), 'HTTPS'];
  // Releases with a plain HTTP port beside the secure one may answer on either.
  if (served === undefined || facts.flags.current.has('port') || hasPlaceholder(String(asked)) || typeof asked === 'object') return;
  if (asked !== served) refuse(`at port ${asked}, but ${title} listens by ${line.show(flag)}`, `probe port ${served}`);
  else if (scheme !== wanted) refuse(`by ${scheme}, but ${title} answers by ${wanted}`, `set scheme: ${wanted}`);
  else if (kind === 'cluster-autoscaler' && /^(127\.|localhost|\[::1)/.test(listenAddress(line)?.host ?? '') && !valueAt(probe, 'host')) {
    refuse(`at the pod's address, but ${title} listens by ${line.show(flag)}`, `use --address=:${served}`);
  }
}
