import { planClusterAutoscaler } from '../../../src/addons/cluster-autoscaler/render';
import { expectRuleAndBinaryToAgree, timeSoundRun, titleOf, Trial } from '../support/breakage/trial';
import { awsSite } from './aws-site';
import { Bench } from './bench';
import { AWS_BREAKAGES, CLUSTER_API_BREAKAGES, Row } from './breakages';
import { clusterApiSite } from './cluster-api-site';

const bench = new Bench();

beforeAll(() => bench.start());
afterAll(() => bench.stop());

describe.each([
  { cloud: 'Cluster API', rows: CLUSTER_API_BREAKAGES, siteOf: async (name: string) => clusterApiSite(bench.objects, name) },
  { cloud: 'AWS', rows: AWS_BREAKAGES, siteOf: (name: string) => awsSite(bench.moto, name) },
])('on the autoscaler for $cloud', ({ rows, siteOf }) => {
  async function trial(props?: Row['props']): Promise<Trial> {
    const name = await bench.newCluster();
    const site = await siteOf(name);
    return { plan: planClusterAutoscaler(bench.props(name, site, props)), beside: site.objects, start: (manifests) => bench.run(manifests), workIsDone: () => site.hasGrown() };
  }

  test('the output works before it is broken', async () => {
    await timeSoundRun(await trial());
  });

  // A broken autoscaler has until a sound one, started later, has done the same work. That holds on a machine of any speed.
  test.concurrent.each(rows.map((row) => [titleOf(row), row] as const))('%s', async (_title, row) => (
    expectRuleAndBinaryToAgree(await trial(row.props), row, async () => timeSoundRun(await trial(row.props)))));
});
