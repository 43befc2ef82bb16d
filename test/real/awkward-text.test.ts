import { CloudControllerManager, ClusterAutoscaler, ClusterResourceSet, ResourceSetPayload, TargetCluster } from '../../src';
import { AUTOSCALER_PROVIDERS } from './fixtures/autoscaler-providers';
import { CLOUDS } from './fixtures/cloud-providers';
import { KUBERNETES_VERSIONS } from './support/binaries';
import { ControlPlane } from './support/control-plane';
import { installStandIns } from './support/stand-ins';
import { synthesize } from './support/synthesize';

// kubectl's YAML parser and JavaScript's disagree on which bare words are text.
const TEXTS = [
  '0o755', '0O755', '0755', '0X1F', '0x1F', '0B11', '1e3_0', '1_000', '1.30', '+.5', '.inf', '1:30', '2001-01-01',
  'yes', 'N', 'off', 'null', '~', '=', '<<',
  'a: b #c', '- item', '*alias', '{a}', '"quoted"', "it's", 'back\\slash', ' padded ', 'tab\there', 'naïve ☸',
  'two\nlines', 'ends in newlines\n\n', '\nstarts with one', '  indented\nblock', 'a\n---\nb', 'a\r\nb',
];

const annotations = Object.fromEntries(TEXTS.map((text, index) => [`example.com/text-${index}`, text]));
const env = TEXTS.map((value, index) => ({ name: `TEXT_${index}`, value }));
const pod = (name: string) => ({ name, annotations, podAnnotations: annotations, env });

describe.each(KUBERNETES_VERSIONS)("on %s, users' text comes back from the API server unchanged", (version) => {
  const cluster = new TargetCluster({ name: 'demo', kubernetesVersion: version });
  let plane: ControlPlane;

  beforeAll(async () => {
    plane = await ControlPlane.start({ version });
    await installStandIns(plane);
  });
  afterAll(() => plane?.stop());

  async function expectSameText(kind: string, name: string) {
    const { metadata, spec: { template } } = await plane.kubectl.get(kind, name, '--namespace=kube-system');

    expect(metadata.annotations).toMatchObject(annotations);
    expect(template.metadata.annotations).toMatchObject(annotations);
    expect(template.spec.containers[0].env.slice(-env.length)).toEqual(env);
  }

  test('in a cloud controller manager', async () => {
    await plane.kubectl.apply(synthesize((chart) => new CloudControllerManager(chart, 'ccm', { cluster, cloudProvider: CLOUDS.gce, pod: pod('ccm') })));

    await expectSameText('daemonset', 'ccm');
  });

  test('in an autoscaler', async () => {
    const props = { cluster, cloudProvider: AUTOSCALER_PROVIDERS.gce, pod: pod('autoscaler') };
    await plane.kubectl.apply(synthesize((chart) => new ClusterAutoscaler(chart, 'autoscaler', props)));

    await expectSameText('deployment', 'autoscaler');
  });

  test("in a ClusterResourceSet's payload", async () => {
    await plane.kubectl.apply(synthesize((chart) => new ClusterResourceSet(chart, 'addons', {
      name: 'addons',
      namespace: 'default',
      clusterSelector: { ccm: 'external' },
      payload: [ResourceSetPayload.cloudControllerManager({ cluster, cloudProvider: CLOUDS.gce, pod: pod('delivered') })],
    })));
    const { data } = await plane.kubectl.get('configmap', 'addons', '--namespace=default');
    await plane.kubectl.apply(Object.values(data).join('\n---\n'));

    await expectSameText('daemonset', 'delivered');
  });
});
