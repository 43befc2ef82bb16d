import { API, judge, KCM, KUBELET, PROXY, SCHEDULER, testLines } from './judge';

describe('names', () => testLines([
  [KCM, '1.29.4', '--pod-eviction-timeout=5m', 'error flag-removed', 'tolerationSeconds'],
  [KCM, '1.25', '--experimental-cluster-signing-duration=1h', 'error flag-removed', '--cluster-signing-duration'],
  [SCHEDULER, '1.24.3', '--port=0', 'error flag-removed', '--secure-port'],
  [API, '1.33.4', '--cloud-provider=external', 'error flag-removed', 'removed in kube-apiserver 1.33,'],
  [KUBELET, '1.24.3', '--network-plugin=cni', 'error flag-removed', 'container runtime'],
  [KUBELET, '1.34.3', '--pod-infra-container-image=pause', 'warning flag-deprecated', 'sandbox image'],
  [KUBELET, '1.34.3', '--max-pods=50 --cluster-domain=cluster.local --anonymous-auth=false'],
  [KCM, '1.22.4', '--leader_elect=true', 'error flag-unknown', '--leader-elect'],
  [KCM, '1.23.6', '--leader_elect=true'],
  [KCM, '1.25.3', '--controllers=*,-node-ipam-controller', 'error controller-unknown'],
  [KCM, '1.34.3', '--controllers=*,-nodeipam,bootstrap-signer-controller'],
  [KCM, '1.37.2', '--controllers=*,-route', 'error controller-unknown', '1.37'],
]));

describe('types', () => testLines([
  [KCM, '1.34.3', '--bind-address=127.000.0.1', 'error flag-value'],
  [KCM, '1.20.3', '--bind-address=127.000.0.1'],
  [KUBELET, '1.34.3', '--address=127.000.0.1'],
  [PROXY, '1.34.3', '--metrics-bind-address=[::1]:10249'],
  [PROXY, '1.34.3', '--metrics-bind-address=localhost:10249', 'error flag-value'],
  [API, '1.34.3', '--service-node-port-range=30000+100 --runtime-config=api/all'],
  [API, '1.34.3', '--service-node-port-range=32767-30000', 'error flag-value', '30000-32767'],
  [API, '1.34.3', '--runtime-config=v1=true,batch/v1=false,storage.k8s.io/v1beta1/volumeattributesclasses=true'],
  [API, '1.34.3', '--runtime-config=api/all:true', 'error flag-value', 'api/all'],
  [API, '1.34.3', '--tls-sni-cert-key=a.crt', 'error flag-value'],
  [KUBELET, '1.34.3', '--eviction-hard=memory.available<100Mi --kube-reserved=cpu=1, --register-with-taints=example.com/a:NoSchedule --reserved-memory=0:memory=1Gi'],
  [KUBELET, '1.34.3', '--eviction-hard=memory.available=100Mi', 'error flag-value', 'memory.available<100Mi'],
  [KUBELET, '1.34.3', '--kube-reserved=cpu', 'error flag-value'],
  [KUBELET, '1.34.3', '--node-labels=a,topology.kubernetes.io/zone=b,node.kubernetes.io/pool=c,cluster.x-k8s.io/d='],
  [KUBELET, '1.34.3', '--node-labels=node-role.kubernetes.io/worker=', 'error flag-value', 'may not give itself'],
  [KUBELET, '1.25.3', '--node-labels=a:b', 'error flag-value', 'not a label'],
  [KUBELET, '1.24.3', '--node-labels=a:b', 'warning flag-value'],
  [KUBELET, '1.23.6', '--reserved-memory=0:memory=1Gi;1:memory=1Gi', 'error flag-value'],
  [KUBELET, '1.24.3', '--reserved-memory=0:memory=1Gi;1:memory=1Gi'],
  [KUBELET, '1.34.3', '--register-with-taints=a=b:Never', 'error flag-value', 'NoSchedule'],
  [KCM, '1.34.3', '--v=-1', 'error flag-value', 'no sign'],
  [KCM, '1.20.3', '--v=-1'],
  [KCM, '1.34.3', '--version=maybe', 'error flag-value'],
  [KCM, '1.34.3', ['']],
  [KUBELET, '1.34.3', [''], 'error flag-syntax'],
  [KCM, '1.34.3', '--vmodule=a=x', 'error flag-value'],
  [KCM, '1.34.3', '--concurrent-job-syncs=${COUNT}', 'warning not-checked'],
]));

describe('in-tree providers', () => testLines([
  [KCM, '1.25.3', '--cloud-provider=openstack', 'warning in-tree-provider', 'removed in Kubernetes 1.26'],
  [KCM, '1.29.4', '--cloud-provider=aws', 'error in-tree-provider', 'removed in Kubernetes 1.27'],
  [KCM, '1.29.4', '--cloud-provider=azure', 'error in-tree-provider', 'DisableCloudProviders=false'],
  [KCM, '1.29.4', '--cloud-provider=azure --feature-gates=DisableCloudProviders=false', 'warning in-tree-provider'],
  [KUBELET, '1.31.4', '--cloud-provider=gce', 'error in-tree-provider', '--cloud-provider=external'],
  [KCM, '1.34.3', '--cloud-provider=External', 'error flag-value'],
  [KUBELET, '1.23.6', '--cloud-provider=external'],
  [API, '1.25.3', '--cloud-provider=no-such-cloud', 'warning flag-value'],
]));

test.each([['gce', 'in-tree-provider', 'DisableKubeletCloudCredentialProviders=false'], ['external', 'flag-conflict', 'needs DisableCloudProviders on']])(
  'the API server of 1.29 holds %s against both switches', (provider, rule, mention) => {
    const { rules, text } = judge(API, '1.29.4', `--cloud-provider=${provider} --feature-gates=DisableCloudProviders=false`);
    expect(rules).toEqual(['warning flag-deprecated', `error ${rule}`]);
    expect(text).toContain(mention);
  });

describe('values', () => testLines([
  [KCM, '1.34.3', '--concurrent-job-syncs=0', 'error flag-value', 'at least 1'],
  [KCM, '1.34.3', '--concurrent-deployment-syncs=0'],
  [KCM, '1.34.3', '--max-endpoints-per-slice=1001', 'error flag-value', 'at most 1000'],
  [KCM, '1.34.3', '--attach-detach-reconcile-sync-period=500ms', 'error flag-value', '1s'],
  [KCM, '1.34.3', '--show-hidden-metrics-for-version=1.34', 'error flag-value', 'give 1.33'],
  [KCM, '1.34.3', '--tls-min-version=TLS1.2', 'error flag-value', 'VersionTLS12'],
  [KCM, '1.34.3', '--tls-min-version=TLS1.2 --secure-port=0', 'warning flag-value'],
  [KCM, '1.25.3', '--leader-elect-resource-lock=endpointsleases'],
  [KCM, '1.29.4', '--leader-elect-resource-lock=endpointsleases', 'error flag-value', 'use leases'],
  [KCM, '1.34.3', '--cluster-signing-key-file=k --cluster-signing-legacy-unknown-cert-file=c --cluster-signing-legacy-unknown-key-file=k', 'error flag-conflict'],
  [KCM, '1.34.3', '--cluster-signing-key-file= --cluster-signing-legacy-unknown-cert-file=c --cluster-signing-legacy-unknown-key-file=k'],
  [KCM, '1.34.3', '--cluster-signing-legacy-unknown-cert-file=c', 'error flag-missing'],
]));

describe('ranges', () => {
  const ALLOCATE = '--allocate-node-cidrs=true';
  testLines([
    [KCM, '1.34.3', ALLOCATE, 'error cidr-invalid', 'is not set'],
    [KCM, '1.34.3', `${ALLOCATE} --controllers=*,-nodeipam`],
    [KCM, '1.34.3', `${ALLOCATE} --cluster-cidr=10.244.0.0/16,fd00::/48`],
    [KCM, '1.20.3', `${ALLOCATE} --cluster-cidr=10.244.0.0/16,fd00::/48`, 'error flag-conflict', 'IPv6DualStack=true'],
    [KCM, '1.21.2', `${ALLOCATE} --cluster-cidr=fd00::/56 --node-cidr-mask-size-ipv6=64`, 'error flag-conflict', 'one pod range'],
    [KCM, '1.20.3', `${ALLOCATE} --cluster-cidr=10.244.0.0/16 --node-cidr-mask-size=24 --feature-gates=IPv6DualStack=true`],
    [KCM, '1.23.6', `${ALLOCATE} --cluster-cidr=fd00::/56 --node-cidr-mask-size-ipv6=64`],
    [KCM, '1.34.3', `${ALLOCATE} --cluster-cidr=10.244.0.0/25`, 'error cidr-invalid', '/24'],
    [KCM, '1.34.3', `${ALLOCATE} --cluster-cidr=10.244.0.0/16 --service-cluster-ip-range=10.0.0.0/24,10.1.0.0/24`, 'error cidr-invalid', 'two IPv4'],
    [KCM, '1.34.3', `${ALLOCATE} --cluster-cidr=10.244.0.0/16 --service-cluster-ip-range=10.0.0.0`, 'warning cidr-invalid'],
    [KCM, '1.34.3', '--cluster-cidr=10.244.0.0', 'warning cidr-invalid'],
    [KCM, '1.34.3', '--cidr-allocator-type=CloudAllocator', 'error flag-value', 'RangeAllocator'],
    [KCM, '1.31.4', '--cidr-allocator-type=CloudAllocator', 'warning flag-value'],
  ]);

  test('an installer may add what is missing', () => {
    expect(judge(KCM, '1.34.3', `${ALLOCATE} --cluster-signing-legacy-unknown-cert-file=c`, true).rules).toEqual([]);
    expect(judge(KCM, '1.34.3', `${ALLOCATE} --cluster-cidr=10.244.0.0/25`, true).rules).toEqual(['warning cidr-invalid']);
  });
});
