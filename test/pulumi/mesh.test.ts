import * as gcp from '@pulumi/gcp';
import * as pulumi from '@pulumi/pulumi';
import { MeshChannel, MeshControlPlaneRevision, MeshFleet, MeshManagement, TargetCluster } from '../../src/pulumi';
import { runProgram } from '../support/pulumi';

const member = (more = {}) => ({ cluster: new TargetCluster({ name: pulumi.output('prod'), kubernetesVersion: '1.34' }), clusterLocation: 'us-east1', ...more });

test('each link waits for the one before, and what the fleet shares is retained', async () => {
  const run = await runProgram(() => {
    const fleet = new MeshFleet('fleet', { project: pulumi.output('demo'), projectNumber: '123' }, { providers: [new gcp.Provider('google')] });
    const membership = fleet.register('prod', member({ clusterProject: 'apps', membershipLocation: 'us-east1', management: MeshManagement.manual(MeshChannel.REGULAR) }));
    return new MeshControlPlaneRevision('mesh', { membership, injectNamespaces: ['shop'] });
  });
  const chain = ['fleet-api', 'fleet-feature', 'fleet-prod-hub-on-cluster', 'fleet-prod-membership', 'fleet-prod-feature-membership', 'mesh-definition-gate', 'mesh-revision', 'mesh-ready-gate'];
  chain.slice(1).forEach((name, index) => expect(run.named(name).after).toContain(chain[index]));
  expect(run.created.filter(({ retained, type }) => !retained && type.startsWith('gcp')).map(({ name }) => name)).toEqual(['fleet-prod-membership', 'fleet-prod-feature-membership']);
  expect(run.named('fleet-prod-feature-membership')).toMatchObject({
    provider: expect.stringContaining('::google::'),
    inputs: { project: 'demo', location: 'global', feature: 'servicemesh', membership: 'prod', membershipLocation: 'us-east1', mesh: { management: 'MANAGEMENT_MANUAL' } },
  });
  expect(run.named('fleet-prod-membership').inputs.endpoint.gkeCluster.resourceLink).toBe('//container.googleapis.com/projects/apps/locations/us-east1/clusters/prod');
  expect(run.named('fleet-api').inputs.disableOnDestroy).toBe(false);
  expect(run.warnings).toEqual([expect.stringContaining('mesh-legacy')]);
});

test('a revision without a membership is refused at run time too', async () => {
  expect((await runProgram(() => new MeshControlPlaneRevision('mesh', {} as any))).error).toContain('fleet.register()');
});

test('a second membership of one cluster is refused', async () => {
  const run = await runProgram(() => {
    const [fleet, args] = [new MeshFleet('fleet', { project: 'demo' }), member()];
    return ['one', 'two'].map((id) => fleet.register(id, args));
  });
  expect(run.error).toContain('[fleet-two] mesh-conflict');
});

test('with the gate off, the revision itself is awaited, and there is a warning', async () => {
  const run = await runProgram(() => new MeshControlPlaneRevision('mesh', {
    membership: new MeshFleet('fleet', { project: 'demo' }).register('prod', member({ management: MeshManagement.manual(MeshChannel.REGULAR) })),
    gate: { enabled: false },
  }));
  expect(run.named('mesh-revision').inputs.metadata.annotations['pulumi.com/waitFor']).toBe('condition=Reconciled');
  expect(run.warnings.join()).toContain('nothing waits for Google');
});
