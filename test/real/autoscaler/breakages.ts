import { ClusterAutoscalerProps } from '../../../src';
import { changeProbe, containerOf, dropFlag, Edit, inTurn, setFlag } from '../support/breakage/edits';
import { LIBRARY_ROWS, SHORT_LEASE } from '../support/breakage/shared-rows';
import { Breakage, denied, exits, FAILS_PROBE, given, idles, Outcome, WORKS } from '../support/breakage/table';
import { sizeAnnotation } from './cluster-api-site';

export type Row = Breakage<ClusterAutoscalerProps>;

const DISCOVERY = 'node-group-auto-discovery';
const FINDS_NO_GROUP = idles(/No expansion options/);
const INFORMED = [
  'pods', 'services', 'replicationcontrollers', 'persistentvolumes', 'persistentvolumeclaims', 'namespaces', 'daemonsets', 'replicasets', 'statefulsets',
  'jobs', 'poddisruptionbudgets', 'storageclasses', 'csinodes', 'csidrivers', 'csistoragecapacities', 'volumeattachments',
  'machinedeployments', 'machinesets', 'machines',
];

const unparsed = (args: string) => given('flag-value', args, exits(/invalid argument/));
const withFlag = (flag: string) => ({ flags: { [flag]: true } });

function discovering(spec: string, outcome: Outcome): Row {
  return { rule: 'node-group-invalid', what: `--${DISCOVERY}=${spec}`, edit: inTurn(dropFlag('nodes'), setFlag(DISCOVERY, spec)), outcome };
}

function bounded(min: string, max: string, outcome: Outcome): Row {
  const edit: Edit = (objects) => {
    objects.find(({ kind }) => kind === 'MachineDeployment').metadata.annotations = { [sizeAnnotation('min')]: min, [sizeAnnotation('max')]: max };
  };
  return { rule: 'node-group-bounds', what: `no replicas, min-size ${min} and max-size ${max}`, edit, outcome };
}

const listenOnLoopback: Edit = (objects) => setFlag('address', `127.0.0.1:${containerOf(objects).ports[0].containerPort}`)(objects);

export const CLUSTER_API_BREAKAGES: readonly Row[] = [
  ...LIBRARY_ROWS,
  given('flag-syntax', 'cluster-autoscaler', WORKS),
  given('flag-removed', '--max-empty-bulk-delete=10', exits(/unknown flag: --max-empty-bulk-delete/)),
  given('flag-too-new', '--predicate-parallelism=4', exits(/unknown flag: --predicate-parallelism/)),

  unparsed('--max-nodes-total=many'),
  unparsed('--log-file-max-size=-1'),
  unparsed('--kube-client-qps=fast'),
  unparsed('--stderrthreshold=loud'),
  unparsed('--bypassed-scheduler-names="a'),
  given('flag-value', '--cores-total=8:4', exits(/max size must be greater or equal to min size/)),
  given('flag-value', '--memory-total=0:64Gi', exits(/failed to set max size/)),
  given('flag-value', '--gpu-total=0:4', exits(/incorrect gpu limit specification/)),
  given('flag-value', '--estimator=basic', exits(/unknown estimator/)),
  given('flag-value', '--address=8085', exits(/missing port in address/)),
  given('flag-value', '--kube-client-burst=0', exits(/burst is required to be greater than 0/)),
  given('flag-value', '--drain-priority-config=high', exits(/drain-priority-config/)),
  given('flag-value', '--max-nodes-total=-1', idles(/No expansion options|[Mm]ax.* nodes|size increase/)),
  given('flag-value', '--kube-api-content-type=json', idles(/serializer|negotiat|content.?type/i)),
  given('flag-value', '--scale-down-utilization-threshold=7', WORKS),
  given('flag-value', '--cloud-provider=nosuch', exits(/Unknown cloud provider/)),
  given('flag-value', '--expander=cheapest', exits(/[Ee]xpander cheapest not supported/)),
  given('flag-value', '--expander=most-pods,most-pods', exits(/multiple times/)),
  given('flag-value', '--expander=random,most-pods', exits(/came after/)),
  given('flag-value', '--expander=price', exits(/pricing/)),
  given('flag-value', '--expander=grpc', exits(/GRPC Expander Cert not specified/)),
  given('flag-conflict', '--drain-priority-config=0:60 --max-graceful-termination-sec=60', exits(/could not use --drain-priority-config together/)),

  given('file-not-mounted', '--cloud-config=/etc/absent', exits(/\/etc\/absent: no such file/)),
  given('file-not-mounted', '--scheduler-config-file=/etc/absent', exits(/\/etc\/absent: no such file/)),
  given('file-not-mounted', '--expander=grpc --grpc-expander-cert=/etc/absent', exits(/\/etc\/absent: no such file/)),
  given('file-not-mounted', '--grpc-expander-cert=/etc/absent', WORKS),

  { rule: 'probe-port', what: 'another port', edit: changeProbe({ port: 8086 }), outcome: FAILS_PROBE },
  { rule: 'probe-port', what: 'HTTPS', edit: changeProbe({ scheme: 'HTTPS' }), outcome: FAILS_PROBE },
  { rule: 'probe-port', what: 'listening on loopback alone', edit: listenOnLoopback, outcome: FAILS_PROBE },

  discovering('asg:tag=team', exits(/unsupported discoverer/)),
  discovering('clusterapi:team', exits(/invalid key=value pair/)),
  discovering('clusterapi:team=a b', exits(/Invalid value/)),
  discovering('clusterapi: team=a', exits(/Invalid value/)),
  bounded('0', 'three', idles(/invalid max annotation/)),
  bounded('3', '1', idles(/invalid max annotation/)),
  bounded('-1', '3', idles(/invalid min annotation/)),
  bounded('2', '3', idles(/size decrease too large|too small/)),

  denied('list', 'nodes', exits),
  ...INFORMED.map((resource) => denied<ClusterAutoscalerProps>('list', resource, idles)),
  ...['resourceclaims', 'resourceslices', 'deviceclasses'].map((resource) => denied('list', resource, idles, withFlag('enable-dynamic-resource-allocation'))),
  ...['provisioningrequests', 'podtemplates'].map((resource) => denied('list', resource, idles, withFlag('enable-provisioning-requests'))),
  ...['capacitybuffers', 'podtemplates'].map((resource) => denied('list', resource, idles, withFlag('capacity-buffer-controller-enabled'))),
  ...['capacitybuffers', 'podtemplates'].map((resource) => denied('list', resource, idles, withFlag('capacity-buffer-pod-injection-enabled'))),
  denied('get', 'machinedeployments/scale', idles),
  denied('patch', 'machinedeployments/scale', idles),
  denied('create', 'leases', idles),
  denied('get', 'leases', idles),
  denied('update', 'leases', exits, SHORT_LEASE),
];

export const AWS_BREAKAGES: readonly Row[] = [
  given('node-group-invalid', '--nodes=workers', exits(/wrong nodes configuration/)),
  given('node-group-invalid', '--nodes=3:1:workers', exits(/max size must be greater or equal to min size/)),
  given('node-group-invalid', '--nodes=-1:1:workers', exits(/min size must be >= 0/)),
  given('node-group-invalid', '--nodes=0:3:arn:aws:autoscaling:us-east-1:111122223333:autoScalingGroup:id:autoScalingGroupName/other', idles(/arn:aws/)),
  given('node-group-invalid', '--nodes=0:3:"other"', idles(/"other/)),
  discovering('mig:namePrefix=workers', exits(/[Uu]nsupported discoverer/)),
  discovering('asg:tag=k8s.io/cluster-autoscaler/enabled,', FINDS_NO_GROUP),
  discovering('asg:tag= k8s.io/cluster-autoscaler/enabled', FINDS_NO_GROUP),
  { rule: 'node-group-missing', what: 'no --nodes and no discovery', edit: dropFlag('nodes'), outcome: FINDS_NO_GROUP },
  { rule: 'expander-priorities', what: 'a priority for a group that is not there', props: { priorities: [{ priority: 1, names: ['other'] }] }, outcome: WORKS },
  given('flag-value', '--expander=price', exits(/pricing/)),
];
