import * as pulumi from '@pulumi/pulumi';
import * as forCdk8s from '../../src';
import { CloudControllerManager, CloudProvider, ControllerManagerProfile, KubeControllerManager, PodNetwork, TargetCluster } from '../../src/pulumi';
import { runProgram } from '../support/pulumi';
import { build, clusterAt } from '../support/synth';

const valueOf = (output) => new Promise((resolve) => output.apply(resolve));
const cluster = () => new TargetCluster({ name: 'dev', kubernetesVersion: '1.34' });

test('every form is the same as in cdk8s', async () => {
  const props = { profile: ControllerManagerProfile.hardened(), terminatedPodGcThreshold: 100 };
  const { result } = await runProgram(() => new KubeControllerManager('it', { ...props, cluster: cluster(), podCidrs: [pulumi.output('10.0.0.0/16')] }));
  const { construct } = build(forCdk8s.KubeControllerManager, { ...props, cluster: clusterAt(), podCidrs: ['10.0.0.0/16'] });
  for (const form of ['args', 'extraArgsList', 'extraArgsMap', 'staticPod']) expect(await valueOf(result[form])).toEqual(construct[form]);
});

test.each([[true, 0], [false, 1]])('with a cloud controller manager made later: %s, there are %d warnings', async (withController, count) => {
  const { warnings } = await runProgram(() => {
    const shared = cluster();
    new KubeControllerManager('kcm', { cluster: shared, cloudProvider: 'external' });
    if (withController) new CloudControllerManager('ccm', { cluster: shared, cloudProvider: CloudProvider.aws() });
  });
  expect(warnings.filter((warning) => warning.includes('ccm-missing'))).toHaveLength(count);
});

test('two allocators are refused, whichever comes first', async () => {
  const { error } = await runProgram(() => {
    const [shared, podCidrs] = [cluster(), ['10.0.0.0/16']];
    new KubeControllerManager('kcm', { cluster: shared, podCidrs });
    new CloudControllerManager('ccm', { cluster: shared, cloudProvider: CloudProvider.gce({ project: 'demo' }), podNetwork: PodNetwork.overlay({ podCidrs }) });
  });
  expect(error).toContain('cidr-conflict');
});
