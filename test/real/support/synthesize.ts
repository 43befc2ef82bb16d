import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { App, Chart } from 'cdk8s';
import { parseAllDocuments } from 'yaml';
import { Manifest } from './kubectl';

/** The text of the file that cdk8s writes for one chart. */
export function synthesize(build: (chart: Chart) => unknown): string {
  const outdir = mkdtempSync(join(tmpdir(), 'synth-'));
  // Our own warnings are the unit tests' concern, and jest prints a stack trace for each.
  const warn = jest.spyOn(console, 'warn').mockImplementation();
  try {
    const app = new App({ outdir });
    build(new Chart(app, 'chart'));
    app.synth();
    return readdirSync(outdir).map((file) => readFileSync(join(outdir, file), 'utf8')).join('\n---\n');
  } finally {
    warn.mockRestore();
    rmSync(outdir, { recursive: true });
  }
}

export function objectsIn(yaml: string): Manifest[] {
  return parseAllDocuments(yaml).map((document) => document.toJS()).filter(Boolean);
}

/** The texts that the ClusterResourceSets in a file deliver from its ConfigMaps, in Cluster API's order. */
export function payloadsIn(yaml: string): string[] {
  const objects = objectsIn(yaml);
  return objects
    .flatMap(({ kind, spec }) => (kind === 'ClusterResourceSet' ? spec.resources : []))
    .filter(({ kind }) => kind === 'ConfigMap')
    .map(({ name }) => objects.find(({ kind, metadata }) => kind === 'ConfigMap' && metadata.name === name).data)
    .flatMap((data) => Object.keys(data).sort().map((key) => data[key]));
}
