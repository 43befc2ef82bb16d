const { App, Chart, Helm } = require('cdk8s');

const [chart, outdir] = process.argv.slice(2);
const app = new App({ outdir });
new Helm(new Chart(app, 'cluster'), 'autoscaler', { chart, values: { awsRegion: 'us-east-1', autoDiscovery: { clusterName: 'cluster-0' } } });
app.synth();
