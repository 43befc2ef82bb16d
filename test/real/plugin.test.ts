import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { runCommand } from './support/command';
import { ROOT } from './support/root';
import { scratchProject } from './support/scratch-project';

const projects: string[] = [];

afterAll(() => projects.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** An app that uses none of our constructs. */
function projectWith(flag: string): string {
  const folder = scratchProject('cdk8s');
  projects.push(folder);
  const container = { name: 'scheduler', image: 'registry.k8s.io/kube-scheduler:v1.34.3', command: ['kube-scheduler', flag] };
  const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'second-scheduler' }, spec: { containers: [container] } };
  writeFileSync(join(folder, 'main.js'), `
    const { ApiObject, App, Chart } = require('cdk8s');
    const app = new App();
    new ApiObject(new Chart(app, 'addons'), 'scheduler', ${JSON.stringify(pod)});
    app.synth();`);
  const plugin = { package: './node_modules/cluster-constructs', version: '0.0.0', class: 'ValidationPlugin', properties: { kubernetesVersion: '1.34' } };
  writeFileSync(join(folder, 'cdk8s.yaml'), stringify({ app: 'node main.js', validations: [plugin] }));
  return folder;
}

const synth = (cwd: string) => runCommand(join(ROOT, 'node_modules', '.bin', 'cdk8s'), ['synth', '--no-check-upgrade'], { cwd, env: { HOME: cwd } });

test.concurrent('cdk8s synth passes a sound hand-written object', async () => {
  expect((await synth(projectWith('--leader-elect=false'))).stdout).toMatch(/Status\W+success/);
});

test.concurrent('cdk8s synth fails on a removed flag, names the construct, and leaves the file', async () => {
  const folder = projectWith('--port=0');

  await expect(synth(folder)).rejects.toThrow(/failed \(2\).*flag-removed.*Construct Path: addons\/scheduler.*line \d+.*--port/s);

  expect(readdirSync(join(folder, 'dist'))).toContain('addons.k8s.yaml');
});
