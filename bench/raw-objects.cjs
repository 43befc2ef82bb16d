const { ApiObject, App, Chart } = require('cdk8s');

const [objectsFile, outdir] = process.argv.slice(2);
const app = new App({ outdir });
for (const [id, objects] of require(objectsFile)) {
  const chart = new Chart(app, id);
  objects.forEach((object, index) => new ApiObject(chart, String(index), object));
}
app.synth();
