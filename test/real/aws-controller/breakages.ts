import { AwsCloudOptions, CloudControllerManagerProps } from '../../../src';
import { changeProbe, dropFlag, dropObject, dropProbe, inTurn, setFlag } from '../support/breakage/edits';
import { LIBRARY_ROWS, SHORT_LEASE } from '../support/breakage/shared-rows';
import { Breakage, denied, exits, FAILS_PROBE, given, idles, WORKS } from '../support/breakage/table';

type Row = Breakage<CloudControllerManagerProps & { aws: AwsCloudOptions }>;

const OWN_ACCOUNTS = { flags: { 'use-service-account-credentials': true } };
const NO_CONFIG = exits(/Couldn't open cloud provider configuration/);
const unparsed = (args: string) => given('flag-value', args, exits(/invalid argument/));
/** For a row that moves the port, which would otherwise break the probe too. */
const unprobed = (row: Row): Row => ({ ...row, edit: inTurn(row.edit!, dropProbe) });

export const AWS_CONTROLLER_BREAKAGES: readonly Row[] = [
  ...LIBRARY_ROWS,
  given('flag-syntax', 'aws-cloud-controller-manager', exits(/does not take any arguments/)),
  given('flag-syntax', '--profiling false', exits(/does not take any arguments/)),
  given('flag-unknown', '--leader_elect=true', exits(/unknown flag: --leader_elect/)),
  given('flag-removed', '--port=0', exits(/unknown flag: --port/)),
  given('flag-too-new', '--concurrent-node-status-updates=2', exits(/unknown flag: --concurrent-node-status-updates/)),

  unparsed('--concurrent-node-syncs=2147483648'),
  unparsed('--kube-api-qps=fast'),
  unparsed('--bind-address=localhost'),
  unparsed('--controllers="route'),
  unparsed('--tags=team'),
  unparsed('--version=maybe'),
  given('flag-value', '--version', exits(/^Kubernetes v/)),
  given('flag-value', '--cloud-provider=external', exits(/[Cc]loud provider is nil|external/)),
  given('flag-value', '--cloud-provider=vsphere', exits(/unknown cloud provider/)),
  unprobed(given('flag-value', '--secure-port=65536', exits(/secure-port|invalid port/))),
  given('flag-value', '--logging-format=json', exits(/Unsupported log format/)),
  given('flag-value', '--tls-min-version=1.2', exits(/unknown tls version/)),
  given('flag-value', '--tls-cipher-suites=AES128', exits(/Cipher suite AES128 not supported/)),
  unprobed(given('flag-value', '--tls-min-version=1.2 --secure-port=0', WORKS)),

  given('flag-conflict', '--webhook-secure-port=10258', exits(/--webhook-secure-port cannot be the same|already in use/)),
  { rule: 'flag-missing', what: 'no --cloud-provider', edit: dropFlag('cloud-provider'), outcome: exits(/--cloud-provider cannot be empty/) },
  given('flag-missing', '--controllers=*,tagging --resources=instance', exits(/--tags must not be empty/)),
  given('flag-missing', '--controllers=*,tagging --tags=team=a', exits(/--resources must not be empty/)),

  given('gate-removed', '--feature-gates=CloudDualStackNodeIPs=true', exits(/unrecognized feature gate/)),
  given('gate-too-new', '--feature-gates=CloudControllerManagerWatchBasedRoutesReconciliation=true', exits(/unrecognized feature gate/)),
  given('controller-unknown', '--controllers=*,-nodeipam', exits(/"nodeipam" is not in the list of known controllers/)),

  given('cidr-invalid', '--configure-cloud-routes=true', exits(/invalid CIDR/)),
  given('cidr-invalid', '--configure-cloud-routes=true --cluster-cidr=10.0.0.0', exits(/invalid CIDR/)),
  given('cidr-invalid', '--configure-cloud-routes=true --cluster-cidr=10.2.0.0/16,10.3.0.0/16', exits(/not configured as dual stack/)),
  given('cidr-invalid', '--configure-cloud-routes=true --cluster-cidr=10.2.0.0/16,fd00::/48,10.3.0.0/16', exits(/more than max allowed/)),

  { rule: 'cloud-config', what: 'two cluster ids', props: { aws: { extraConfig: { KubernetesClusterTag: 'other' } } }, outcome: exits(/clusterID tags did not match/) },

  given('file-not-mounted', '--cloud-config=/etc/absent', NO_CONFIG),
  { rule: 'file-not-mounted', what: 'a key that the ConfigMap lacks', edit: setFlag('cloud-config', '/etc/cluster-constructs/cloud-config/absent'), outcome: NO_CONFIG },
  ...['tls-cert-file', 'tls-private-key-file', 'client-ca-file'].map((flag) => given('file-not-mounted', `--${flag}=/etc/absent`, exits(/\/etc\/absent: no such file/))),
  unprobed(given('file-not-mounted', '--secure-port=0 --tls-cert-file=/etc/absent --tls-private-key-file=/etc/absent --client-ca-file=/etc/absent', WORKS)),

  { rule: 'probe-port', what: 'another port', edit: changeProbe({ port: 10268 }), outcome: FAILS_PROBE },
  { rule: 'probe-port', what: 'plain HTTP', edit: changeProbe({ scheme: 'HTTP' }), outcome: FAILS_PROBE },

  denied('list', 'nodes', idles),
  denied('update', 'nodes', idles),
  denied('create', 'leases', idles),
  denied('get', 'leases', idles),
  denied('update', 'leases', exits, SHORT_LEASE),
  denied('get', 'serviceaccounts', exits, OWN_ACCOUNTS),
  denied('create', 'serviceaccounts/token', idles, OWN_ACCOUNTS),
  {
    rule: 'rbac-missing',
    what: 'no binding to the authentication reader',
    edit: dropObject(({ roleRef }) => roleRef?.name === 'extension-apiserver-authentication-reader'),
    outcome: exits(/"extension-apiserver-authentication" is forbidden/),
  },
];
