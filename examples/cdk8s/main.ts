import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App, Yaml } from 'cdk8s';
import { ClusterApiOnAws } from './cluster-api-on-aws';
import { addGkeMesh } from './gke-mesh';
import { KopsOnGce } from './kops-on-gce';

const app = new App();
const kops = new KopsOnGce(app, 'kops-on-gce');
new ClusterApiOnAws(app, 'cluster-api-on-aws');
const mesh = addGkeMesh(app);
app.synth();

// These are not manifests, so they get names that kubectl passes over.
writeFileSync(join(app.outdir, 'kops-on-gce.cluster-spec.txt'), Yaml.stringify(kops.clusterSpec));
writeFileSync(join(app.outdir, 'mesh-prod.wait.sh'), `${mesh.waitCommands.join('\n')}\n`);
