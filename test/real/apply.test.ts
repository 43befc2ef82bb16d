import { satisfies } from 'semver';
import {
  CloudControllerManager, CloudControllerManagerProps, ClusterAutoscaler, ClusterAutoscalerProps, ClusterResourceSet, ResourceSetPayload, TargetCluster,
} from '../../src';
import { AUTOSCALER_PROVIDERS } from './fixtures/autoscaler-providers';
import { AZURE_SERVICE_PRINCIPAL, CLOUDS, OTHER_CREDENTIALS, WORKLOAD_FORMS } from './fixtures/cloud-providers';
import { EVERY_POD_OPTION } from './fixtures/every-pod-option';
import { KUBERNETES_VERSIONS } from './support/binaries';
import { ControlPlane } from './support/control-plane';
import { expectFirstApplyToPass } from './support/first-apply';
import { installStandIns } from './support/stand-ins';
import { objectsIn, payloadsIn, synthesize } from './support/synthesize';

describe.each(KUBERNETES_VERSIONS)('the first strict apply on %s', (version) => {
  const cluster = new TargetCluster({ name: 'demo.k8s.local', kubernetesVersion: version });
  let plane: ControlPlane;

  beforeAll(async () => {
    plane = await ControlPlane.start({ version });
    await installStandIns(plane);
  });
  afterAll(() => plane?.stop());

  const expectAccepted = (yaml: string) => expectFirstApplyToPass(plane.kubectl, yaml);
  const controllerManager = (props: Omit<CloudControllerManagerProps, 'cluster'>) =>
    synthesize((chart) => new CloudControllerManager(chart, 'ccm', { cluster, ...props }));
  const autoscaler = (props: Partial<ClusterAutoscalerProps>) =>
    synthesize((chart) => new ClusterAutoscaler(chart, 'autoscaler', { cluster, cloudProvider: AUTOSCALER_PROVIDERS.gce, ...props }));

  describe.each(Object.entries(WORKLOAD_FORMS))('accepts a cloud controller manager as a %s', (_kind, pod) => {
    const providers = {
      ...CLOUDS,
      ...OTHER_CREDENTIALS,
      ...(satisfies(version, '>=1.32') && { 'azure with a service principal': AZURE_SERVICE_PRINCIPAL }),
    };

    test.each(Object.entries(providers))('for %s', (_name, cloudProvider) => expectAccepted(controllerManager({ cloudProvider, pod })));
  });

  test('accepts a cloud controller manager and a node manager with every pod option', () => expectAccepted(controllerManager({
    cloudProvider: CLOUDS.azure,
    apiServer: { host: 'api.invalid' },
    pod: EVERY_POD_OPTION,
    nodeManager: { pod: { ...EVERY_POD_OPTION, name: 'nodes', selectorLabels: { app: 'nodes' }, serviceAccount: { name: 'nodes' }, replicas: undefined } },
  })));

  describe('accepts an autoscaler', () => {
    test.each(Object.entries(AUTOSCALER_PROVIDERS))('for %s', (_name, cloudProvider) => expectAccepted(autoscaler({ cloudProvider })));

    test('with priorities, as the plain mapping that it reads', async () => {
      const yaml = autoscaler({ priorities: [{ priority: 20, patterns: ['spot'] }, { priority: 10, patterns: ['.*'] }] });
      await expectAccepted(yaml);

      // To the API server they are only text.
      const { data } = objectsIn(yaml).find(({ metadata }) => metadata.name === 'cluster-autoscaler-priority-expander');
      expect(objectsIn(data.priorities)).toEqual([{ 20: ['spot'], 10: ['.*'] }]);
    });

    test('with a ServiceMonitor', () => expectAccepted(autoscaler({ serviceMonitor: { namespace: 'default', labels: { release: 'metrics' }, interval: '30s' } })));

    test('with every pod option', () => expectAccepted(autoscaler({ pod: EVERY_POD_OPTION })));
  });

  describe('of a ClusterResourceSet', () => {
    const resourceSet = (apiVersion?: string) => synthesize((chart) => new ClusterResourceSet(chart, 'addons', {
      apiVersion,
      name: 'addons',
      namespace: 'default',
      clusterSelector: { ccm: 'external' },
      secretNames: ['cloud-credentials'],
      payload: [
        ResourceSetPayload.cloudControllerManager({ cluster, cloudProvider: CLOUDS.azure }),
        ResourceSetPayload.clusterAutoscaler({ cluster, cloudProvider: AUTOSCALER_PROVIDERS.azure }),
      ],
    }));

    test.each(['v1beta1', 'v1beta2'])('accepts the set as %s', (apiVersion) => expectAccepted(resourceSet(apiVersion)));

    test('accepts its payload', () => expectAccepted(payloadsIn(resourceSet()).join('\n---\n')));

    test('refuses a misspelt field in the set', async () => {
      await expect(expectAccepted(resourceSet().replace(/^ {2}strategy:/m, '  stratgy:'))).rejects.toThrow('unknown field "spec.stratgy"');
    });
  });

  test('refuses a misspelt field in a ServiceMonitor', async () => {
    const yaml = autoscaler({ serviceMonitor: { interval: '30s' } }).replace('interval:', 'intervall:');

    await expect(expectAccepted(yaml)).rejects.toThrow('unknown field "spec.endpoints[0].intervall"');
  });

  test('refuses a misspelt field in a pod', async () => {
    const yaml = autoscaler({}).replace('priorityClassName:', 'priorityClass:');

    await expect(expectAccepted(yaml)).rejects.toThrow('unknown field "spec.template.spec.priorityClass"');
  });
});
