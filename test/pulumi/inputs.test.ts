import * as kubernetes from '@pulumi/kubernetes';
import * as pulumi from '@pulumi/pulumi';
import { AutoscalerProvider, AwsCredentials, AwsNodeGroup, ClusterAutoscaler, TargetCluster } from '../../src/pulumi';
import { isSecret, runProgram, UNKNOWN, unknown } from '../support/pulumi';

const scaler = (name, { region = 'us-east-1' as any, ...more }: any = {}, opts?) => new ClusterAutoscaler('it', {
  cluster: new TargetCluster({ name: 'dev', kubernetesVersion: '1.34' }),
  cloudProvider: AutoscalerProvider.aws({ region, nodeGroups: [AwsNodeGroup.fromName({ name, minSize: 1, maxSize: 2 })], credentials: AwsCredentials.instanceProfile() }),
  ...more,
}, opts);
const argsOf = (run) => run.named('it-deployment').inputs.spec.template.spec.containers[0].args;

test('in a preview only the argument that holds an unknown value is unknown', async () => {
  const run = await runProgram(() => scaler(unknown()), { preview: true });
  expect(argsOf(run)).toEqual(['--cloud-provider=aws', '--namespace=kube-system', UNKNOWN]);
  expect([run.error, run.warnings]).toEqual([undefined, []]);
});

test('an unknown value hides no finding about a plain one', async () => {
  expect((await runProgram(() => scaler(unknown(), { flags: { nope: 1 } }), { preview: true })).error).toContain('flag-unknown');
});

test('a secret makes only its own string secret', async () => {
  const args = argsOf(await runProgram(() => scaler(pulumi.secret('web'))));
  expect(args.map(isSecret)).toEqual([false, false, true]);
  expect(args[2].value).toBe('--nodes=1:2:web');
});

test('a prop that decides the shape must be plain', async () => {
  expect((await runProgram(() => scaler('web', { pod: { replicas: pulumi.output(2) } }))).error).toMatch(/pod\.replicas is a value that is known only later.*give a plain value/);
});

test('a warning is logged once', async () => {
  expect((await runProgram(() => scaler(pulumi.output('web'), { version: 'v1.33.6' }))).warnings).toEqual([expect.stringContaining('[it] version-skew')]);
});

test.each(['provider', 'providers'])('%s, dependsOn and parent reach every child', async (option) => {
  const run = await runProgram(() => {
    const provider = new kubernetes.Provider('cluster');
    const parent = new pulumi.ComponentResource('test:index:Parent', 'parent');
    const before = new kubernetes.core.v1.Namespace('before');
    return scaler(unknown(), {}, { [option]: option === 'provider' ? provider : [provider], parent, dependsOn: before });
  }, { preview: true });
  const children = run.created.filter(({ name }) => name.startsWith('it-'));
  expect(children.length).toBeGreaterThan(5);
  for (const child of children) {
    expect(child).toMatchObject({ provider: expect.stringContaining('::cluster::'), parent: expect.stringContaining('Parent$cluster-constructs'), after: expect.arrayContaining(['before']) });
  }
  expect(run.named('it-deployment').after).toEqual(expect.arrayContaining(['it-service-account', 'it-cluster-role-binding']));
  expect(run.result.deployment).toBeInstanceOf(kubernetes.apps.v1.Deployment);
});
