const { ApiObject, App } = require('cdk8s');
const scenarios = require('./scenarios.cjs');

const [scenario, count, outdir, objectsFile] = process.argv.slice(2);
const app = new App({ outdir });
scenarios[scenario === 'share' ? 'addons' : scenario](app, Number(count));

if (objectsFile) {
  const objectsOf = (chart) => chart.node.findAll().filter(ApiObject.isApiObject).map((object) => object.toJson());
  require('node:fs').writeFileSync(objectsFile, JSON.stringify(app.node.children.map((chart) => [chart.node.id, objectsOf(chart)])));
} else if (scenario === 'share') {
  // Rendering and judging, without cdk8s' writing.
  require('cluster-constructs').Findings.of(app);
} else {
  app.synth();
}
