import { hasPlaceholder } from '../../core/placeholder';

const LONGEST_GCE_NAME = 63;
const HASH_LENGTH = 6;

export type KopsRole = 'Node' | 'ControlPlane' | 'APIServer';

/** The Auto Scaling group or scale set that kops makes for an instance group. */
export function kopsGroupName(instanceGroup: string, clusterName: string, role: KopsRole = 'Node'): string {
  return `${instanceGroup}${{ Node: '', ControlPlane: '.masters', APIServer: '.apiservers' }[role]}.${clusterName}`;
}

/** The managed instance group that kops makes for an instance group in one zone. */
export function kopsGceGroupName(instanceGroup: string, clusterName: string, zone: string): string {
  const name = `${zone.slice(zone.lastIndexOf('-') + 1)}-${instanceGroup}-${clusterName}`.replace(/\./g, '-');
  if (name.length <= LONGEST_GCE_NAME || hasPlaceholder(name)) return name;
  return `${name.slice(0, LONGEST_GCE_NAME - HASH_LENGTH - 1)}-${shortHash(name)}`;
}

/** Each zone's share: the whole quotient, and one more for the first zones until the remainder is used. */
export function shareOf(total: number, zones: number, index: number): number {
  return Math.floor(total / zones) + (index < total % zones ? 1 : 0);
}

/** The first six base32hex digits of 32-bit FNV-1a, which are its top 30 bits. */
function shortHash(text: string): string {
  const hash = Buffer.from(text).reduce((state, byte) => Math.imul(state ^ byte, 0x01000193), 0x811c9dc5);
  return (hash >>> 2).toString(32).padStart(HASH_LENGTH, '0');
}
