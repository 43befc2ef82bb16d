// main.py in TypeScript. The two write the same bytes.
import { App, Chart } from 'cdk8s';
import {
  AutoscalerProvider, AwsCredentials, AwsNodeGroup, CloudControllerManager, CloudProvider, ClusterAutoscaler, Expander, TargetCluster,
} from 'cluster-constructs';

const app = new App();
const chart = new Chart(app, 'addons');
const cluster = new TargetCluster({ name: 'prod', kubernetesVersion: '1.34' });

new CloudControllerManager(chart, 'ccm', { cluster, cloudProvider: CloudProvider.aws({ region: 'eu-west-1' }) });

new ClusterAutoscaler(chart, 'autoscaler', {
  cluster,
  cloudProvider: AutoscalerProvider.aws({
    region: 'eu-west-1',
    nodeGroups: [AwsNodeGroup.fromName({ name: 'workers', minSize: 1, maxSize: 9 })],
    credentials: AwsCredentials.webIdentity('arn:aws:iam::111122223333:role/autoscaler'),
  }),
  expanders: [Expander.LEAST_WASTE],
  flags: {
    'scan-interval': '20s',
    'max-nodes-total': 40,
    'scale-down-gpu-utilization-threshold': 0.25,
    'enforce-node-group-min-size': true,
    'balancing-ignore-label': ['example.com/team', 'example.com/rack'],
  },
  pod: {
    podAnnotations: { 'example.com/umask': '0o027' },
    tolerations: [{ key: 'dedicated', value: 'addons', effect: 'NoSchedule' }],
    resources: { requests: { cpu: '200m', memory: '600Mi' } },
    env: [{ name: 'POD_IP', valueFrom: { fieldRef: { fieldPath: 'status.podIP' } } }],
  },
  version: 'v1.33.0',
  waivers: [{ rule: 'version-skew', reason: 'Held back until the next maintenance window.' }],
});

app.synth();
