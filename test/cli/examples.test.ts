import { App } from 'cdk8s';
import { at, checkJson, folderOf } from './command';
import { ClusterApiOnAws } from '../../examples/cdk8s/cluster-api-on-aws';
import { addGkeMesh } from '../../examples/cdk8s/gke-mesh';
import { KopsOnGce } from '../../examples/cdk8s/kops-on-gce';

jest.mock('cluster-constructs', () => jest.requireActual('../../src'), { virtual: true });

test("the examples' output passes check --strict", async () => {
  const app = new App({ outdir: folderOf({}) });
  new KopsOnGce(app, 'kops-on-gce');
  new ClusterApiOnAws(app, 'cluster-api-on-aws');
  addGkeMesh(app);
  app.synth();

  const { status, findings, components } = await checkJson([app.outdir, '--strict', ...at('1.34')]);
  expect({ status, findings }).toEqual({ status: 0, findings: [] });
  expect(components.map((component) => component.split(' ')[0])).toEqual(expect.arrayContaining(['aws-cloud-controller-manager', 'cluster-autoscaler', 'GKEHubFeatureMembership']));
});
