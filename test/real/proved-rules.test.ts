import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AWS_BREAKAGES, CLUSTER_API_BREAKAGES } from './autoscaler/breakages';
import { AWS_CONTROLLER_BREAKAGES } from './aws-controller/breakages';

const TABLES = {
  'aws-cloud-controller-manager': AWS_CONTROLLER_BREAKAGES,
  'cluster-autoscaler': [...CLUSTER_API_BREAKAGES, ...AWS_BREAKAGES],
};

test('proved-rules.json has each error that a table shows, with the binaries that show it', () => {
  const shown: Record<string, string[]> = {};
  for (const [binary, rows] of Object.entries(TABLES)) {
    for (const rule of new Set(rows.filter(({ outcome }) => outcome.does !== 'works').map((row) => row.rule))) (shown[rule] ??= []).push(binary);
  }

  expect(JSON.parse(readFileSync(join(__dirname, 'proved-rules.json'), 'utf8'))).toEqual(shown);
});
