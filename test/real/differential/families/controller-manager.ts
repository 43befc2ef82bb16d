import { Random } from '../random';
import { CERTIFICATE, KEY } from '../scaffold';
import { Family } from '../trial';

const KCM = ['kube-controller-manager'] as const;
/** The serviceaccount controller lists namespaces, which is the sign of a start. */
const LIVE = ['--leader-elect=false', '--controllers=serviceaccount,nodeipam'];
const IN_TREE = ['aws', 'azure', 'gce', 'openstack', 'vsphere'];

const POD_RANGES = [
  '10.244.0.0/16', '10.244.0.0/16', '10.244.0.1/16', '10.0.0.0/7', '10.244.0.0/24', 'fd00::/48', 'fd00::/56', '10.244.0.0/16,fd00::/48', 'fd00::/56,10.244.0.0/16',
  '10.244.0.0/25', 'fd00::/8', 'fd00::/47', 'fd00::/80', '10.244.0.0', '10.244.0.0/33', '', '010.244.0.0/16', '10.244.0.0/16, fd00::/48', '10.244.0.0/16,10.245.0.0/16',
  '10.244.0.0/16,fd00::/48,10.245.0.0/16',
];
const SERVICE_RANGES = ['10.96.0.0/12', '10.244.0.0/20', 'fd01::/108', '10.96.0.0/12,fd01::/108', '10.96.0.0', '10.96.0.0/12,10.112.0.0/12', '10.96.0.0/12,x', '10.96.0.0/12,fd01::/108,10.112.0.0/12'];

const sometimes = (random: Random, probability: number, name: string, values: readonly (string | number)[]) =>
  (random.chance(probability) ? [`--${name}=${random.pick(values)}`] : []);

export const CONTROLLER_MANAGER_FAMILIES: readonly Family[] = [
  {
    name: 'pod and service ranges',
    weight: 4,
    kinds: KCM,
    make: ({ minor, random }) => ({
      depth: 'live',
      args: [
        ...LIVE,
        ...sometimes(random, 0.9, 'allocate-node-cidrs', ['true']),
        ...sometimes(random, 0.95, 'cluster-cidr', random.chance(0.5) ? POD_RANGES.slice(0, 9) : POD_RANGES),
        ...sometimes(random, 0.3, 'service-cluster-ip-range', SERVICE_RANGES),
        ...sometimes(random, 0.2, 'node-cidr-mask-size', [0, 8, 24, 26, 64]),
        ...sometimes(random, 0.15, 'node-cidr-mask-size-ipv4', [0, 8, 24, 26]),
        ...sometimes(random, 0.15, 'node-cidr-mask-size-ipv6', [0, 40, 64, 80]),
        ...sometimes(random, minor < 23 ? 0.4 : 0, 'feature-gates', ['IPv6DualStack=true', 'IPv6DualStack=false']),
      ],
    }),
  },
  {
    name: 'allocators and external providers',
    weight: 1,
    kinds: KCM,
    make: ({ random }) => ({
      depth: 'live',
      args: [
        ...LIVE,
        '--cluster-cidr=10.244.0.0/16',
        ...sometimes(random, 0.6, 'allocate-node-cidrs', ['true']),
        ...sometimes(random, 0.6, 'cidr-allocator-type', ['RangeAllocator', 'CloudAllocator', 'IPAMFromCluster', 'rangeallocator', '']),
        // None of these is built in, so there is no provider to start.
        ...sometimes(random, 0.7, 'cloud-provider', ['external', 'external', 'external', '', 'External', 'no-such-cloud']),
        ...sometimes(random, 0.2, 'configure-cloud-routes', ['true', 'false']),
      ],
    }),
  },
  {
    name: 'in-tree providers',
    weight: 1,
    kinds: ['kube-apiserver', ...KCM],
    make({ kind, minor, random }) {
      const provider = random.pick(IN_TREE);
      // These stay at the parse depth, which is blind to a provider that is absent or switched off until kube-controller-manager 1.32.
      const blind = kind === 'kube-controller-manager' && minor > 25 && minor < 32;
      if (blind && (provider !== 'gce' || minor > 30)) return undefined;
      const [first, second] = ['DisableCloudProviders=false', 'DisableKubeletCloudCredentialProviders=false'];
      const gates = sometimes(random, blind ? 1 : kind === 'kube-apiserver' ? 0.5 : 0, 'feature-gates', [first, `${first},${second}`]);
      return { args: [`--cloud-provider=${provider}`, ...gates] };
    },
  },
  { name: 'no provider', weight: 1, make: ({ random }) => ({ args: [`--cloud-provider=${random.pick(['external', ''])}`] }) },
  {
    name: 'signing files',
    weight: 1,
    kinds: KCM,
    make({ random }) {
      const pair = () => {
        const prefix = `--cluster-signing${random.pick(['', '', '-kubelet-serving', '-kubelet-client', '-kube-apiserver-client', '-legacy-unknown'])}`;
        return [`${prefix}-cert-file=${CERTIFICATE}`, `${prefix}-key-file=${random.chance(0.9) ? KEY : ''}`].filter(() => random.chance(0.9));
      };
      return { args: random.some(1, 2, pair).flat() };
    },
  },
];
