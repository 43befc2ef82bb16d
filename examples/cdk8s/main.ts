import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App, Yaml } from 'cdk8s';
import { ClusterApiOnAws } from './cluster-api-on-aws';
import { KopsOnGce } from './kops-on-gce';

const app = new App();
const kops = new KopsOnGce(app, 'kops-on-gce');
new ClusterApiOnAws(app, 'cluster-api-on-aws');
app.synth();

// Not a manifest, so it gets a name that kubectl passes over.
writeFileSync(join(app.outdir, 'kops-on-gce.cluster-spec.txt'), Yaml.stringify(kops.clusterSpec));
