import { parseGoBool } from '../../../core/flags/go-values';
import { ProfileLayers } from './layers';

/** Each setting with its id in the Kubernetes STIG. */
export const HARDENING = {
  'bind-address': { value: '127.0.0.1', stricter: '::1', stigId: 'V-242385' },
  'profiling': { value: false, stricter: undefined, stigId: 'V-242409' },
  'tls-min-version': { value: 'VersionTLS12', stricter: 'VersionTLS13', stigId: 'V-242376' },
  'use-service-account-credentials': { value: true, stricter: undefined, stigId: 'V-242381' },
};

const column = (key: 'value' | 'stricter') => Object.fromEntries(Object.entries(HARDENING).map(([flag, setting]) => [flag, setting[key]]));

export const HARDENED: ProfileLayers = { fixed: column('value'), stricter: column('stricter'), defaults: {}, defaultGates: {} };

/** The STIG ids that these flags and gates meet. */
export function stigIdsMet(valueOf: (flag: string) => string | undefined): Record<string, string> {
  const met = Object.entries(HARDENING).filter(([flag, { value, stricter }]) => {
    const given = valueOf(flag) ?? '';
    return typeof value === 'boolean' ? parseGoBool(given) === value : given === value || given === stricter;
  });
  const podSecurity = valueOf('feature-gates')?.split(',').includes('PodSecurity=true');
  return { ...Object.fromEntries(met.map(([flag, { stigId }]) => [flag, stigId])), ...(podSecurity ? { PodSecurity: 'V-254801' } : {}) };
}
