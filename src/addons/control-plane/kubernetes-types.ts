import { parseCidr } from '../../core/cidr';
import { Component } from '../../core/component';
import { Flag } from '../../core/flags/command-line';
import { expectedInstead } from '../../core/flags/flag-types';
import { isGoIp, isSloppyIp } from '../../core/flags/go-values';
import { minorOf } from '../../core/version';
import { LABEL_KEY, LABEL_VALUE } from './labels';

interface Grammar {
  readonly expected: string;
  accepts(value: string, minor: number): boolean;
}

/** Go 1.17, which builds Kubernetes from this minor on, refuses leading zeros in an IPv4 address. */
const STRICT_IP_SINCE = 23;
/** The type of `--vmodule` once Kubernetes parses the logging flags in place of klog. Levels then take no sign. */
const STRICT_MODULES = 'pattern=N,...';
const TAINT = new RegExp(`^${LABEL_KEY}(?:=(?:${LABEL_VALUE})?)?:(?:NoSchedule|PreferNoSchedule|NoExecute)$`);
/** Before this minor, each NUMA node needs a flag of its own. */
const MEMORY_LIST_SINCE = 24;

const items = (value: string) => value.split(',').filter((item) => item !== '');
const pairs = (separator: string, expected: string): Grammar => ({ expected, accepts: (value) => items(value).every((item) => item.includes(separator)) });
const isPort = (text: string) => /^\d+$/.test(text) && Number(text) <= 65535;
const isLevel = (text: string) => /^\d+$/.test(text) && Number(text) < 2 ** 31;
const modules = (acceptsLevel: (text: string) => boolean): Grammar => ({
  expected: 'pattern=level pairs joined by commas',
  accepts: (value) => items(value).every((item) => /^[^=]+=[^=]+$/.test(item) && acceptsLevel(item.split('=')[1])),
});

const sloppyIp: Grammar = { expected: 'an IP address', accepts: (value) => value === '' || isSloppyIp(value) };
const portRange: Grammar = { expected: 'a range of ports, such as 30000-32767', accepts: (value) => value.trim() === '' || parsePortRange(value) !== undefined };
const taints: Grammar = {
  expected: 'key=value:Effect items joined by commas, each with NoSchedule, PreferNoSchedule or NoExecute, and no key twice with one effect',
  accepts: isTaintList,
};
const unsignedLevel: Grammar = { expected: 'a whole number of 0 or more, with no sign', accepts: isLevel };
const thresholds = pairs('<', 'signal<amount pairs, such as memory.available<100Mi');

const BY_TYPE = new Map<string, Grammar>(Object.entries({
  'ip': { expected: 'an IP address', accepts: (value, minor) => value === '' || (minor < STRICT_IP_SINCE ? isSloppyIp(value.trim()) : isGoIp(value)) },
  'ipport': { expected: 'an IP address, with or without a port', accepts: isIpWithPort },
  'portRange': portRange,
  'port-range': portRange,
  'cidrs': { expected: 'CIDR ranges joined by commas', accepts: (value) => value.split(',').every((item) => parseCidr(item)) },
  'mapStringString': pairs('=', 'key=value pairs joined by commas'),
  'namedCertKey': { expected: 'CERT,KEY or CERT,KEY:NAME,NAME', accepts: (value) => /^[^,:]*,[^,:]*(?::.*\S.*)?$/s.test(value) },
  '[]api.Taint': taints,
  '[]v1.Taint': taints,
  'reserved-memory': { expected: 'a reservation, such as 0:memory=1Gi,hugepages-1Gi=2Gi', accepts: isMemoryReservation },
  'moduleSpec': modules((level) => isLevel(level.replace(/^\+/, ''))),
  [STRICT_MODULES]: modules(isLevel),
  'traceLocation': { expected: 'FILE.go:LINE', accepts: (value) => value === '' || /^[^:]*\.[^:]*:\+?0*[1-9]\d*$/.test(value) },
} satisfies Record<string, Grammar>));

/** Flags whose parser is not the one that the name of their type suggests. */
const BY_FLAG = new Map<string, Grammar>(Object.entries({
  'kube-apiserver runtime-config': { expected: 'GROUP/VERSION=true or false, or api/all, api/ga, api/beta or api/alpha', accepts: (value) => items(value).every(isApiSwitch) },
  'kube-apiserver oidc-required-claim': { expected: 'one key=value pair', accepts: (value) => value.includes('=') },
  'kubelet eviction-hard': thresholds,
  'kubelet eviction-soft': thresholds,
  'kubelet manifest-url-header': pairs(':', 'name:value pairs joined by commas'),
  // A bare key parses, and the labels have a rule of their own.
  'kubelet node-labels': { expected: 'labels', accepts: () => true },
  'kubelet address': sloppyIp,
  'kubelet healthz-bind-address': sloppyIp,
  'kube-proxy bind-address': sloppyIp,
} satisfies Record<string, Grammar>));

/** Like `expectedInstead`, with the types that only Kubernetes' own binaries have. */
export function expectedByKubernetes({ kind, facts }: Component, { name, value }: Flag, type: string): string | undefined {
  const strictLevel = type === 'Level' && facts?.flags.current.get('vmodule')?.type === STRICT_MODULES;
  const grammar = strictLevel ? unsignedLevel : BY_FLAG.get(`${kind} ${name}`) ?? BY_TYPE.get(type);
  if (!grammar || !facts) return expectedInstead(type, value);
  return grammar.accepts(value, minorOf(facts.release)) ? undefined : grammar.expected;
}

function isApiSwitch(item: string): boolean {
  const key = item.split('=')[0].trim();
  return /^(?:api\/(?:all|ga|beta|alpha|legacy)|(?:api\/)?v1(?:\/.*)?|(?!api\/)[^/]*(?:\/[^/]*){1,2})$/.test(key);
}

function isIpWithPort(value: string): boolean {
  const [, bracketed, plain, port] = /^(?:\[(.*)\]|([^:]*)):([^:]*)$/.exec(value) ?? [];
  return value === '' || isSloppyIp(value) || (port !== undefined && isSloppyIp(bracketed ?? plain) && isPort(port));
}

export function parsePortRange(value: string): { low: number; high: number } | undefined {
  const [, low, sign, other] = /^(\d+)(?:([-+])(\d+))?$/.exec(value.trim()) ?? [];
  const high = sign === '+' ? Number(low) + Number(other) : Number(other ?? low);
  return Number(low) <= high && high <= 65535 ? { low: Number(low), high } : undefined;
}

function isTaintList(value: string): boolean {
  // A trailing minus asks to remove a taint, which parses and does nothing.
  const added = value === '' ? [] : value.split(',').filter((item) => !item.endsWith('-'));
  return added.every((item) => TAINT.test(item)) && new Set(added.map((item) => item.replace(/=.*:/, ':'))).size === added.length;
}

function isMemoryReservation(value: string, minor: number): boolean {
  const isLimit = (limit: string) => /^(?:memory|hugepages-[^=]*)=[^=]*$/.test(limit) && expectedInstead('quantity', limit.split('=')[1]) === undefined;
  return value === '' || (minor < MEMORY_LIST_SINCE ? [value] : value.split(';')).every((node) => /^[+-]?\d+:[^:]*$/.test(node) && node.split(':')[1].split(',').every(isLimit));
}
