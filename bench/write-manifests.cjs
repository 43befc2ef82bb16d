const { mkdirSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { Testing } = require('cdk8s');
const { dump } = require('js-yaml');
const scenarios = require('./scenarios.cjs');

const OBJECTS_PER_CLUSTER = 200;
const [count, form, folder] = process.argv.slice(2);

const app = Testing.app();
scenarios.addons(app, 1);
const addons = Testing.synth(app.charts[0]);
const [deployment, service] = ['Deployment', 'Service'].map((kind) => addons.find((object) => object.kind === kind));

/** An application's object, of the size of ours. */
function other(index, namespace) {
  const object = JSON.parse(JSON.stringify(index % 2 ? service : deployment).replace(/cluster-autoscaler/g, `app-${index}`));
  return { ...object, metadata: { name: `app-${index}`, namespace } };
}

const clusters = Array.from({ length: Number(count) / OBJECTS_PER_CLUSTER }, (_, cluster) =>
  [...addons, ...Array.from({ length: OBJECTS_PER_CLUSTER - addons.length }, (__, index) => other(index, `team-${cluster}`))]);

mkdirSync(folder, { recursive: true });
if (form === 'list') writeFileSync(join(folder, 'all.yaml'), dump({ apiVersion: 'v1', kind: 'List', items: clusters.flat() }, { noRefs: true }));
else clusters.forEach((objects, index) => writeFileSync(join(folder, `cluster-${index}.yaml`), objects.map((object) => dump(object)).join('---\n')));
