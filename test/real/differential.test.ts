import { dirname } from 'node:path';
import { askBinaries } from './differential/binary-verdicts';
import { describeDisagreement, disagreementsIn } from './differential/comparison';
import { generateTrials } from './differential/generator';
import { Verdict } from './differential/trial';
import { KUBERNETES_VERSIONS, kubernetesBinary } from './support/binaries';

const LINES = 150;

test.each(KUBERNETES_VERSIONS)('the rules refuse what the binaries of %s refuse, and nothing else', async (version) => {
  const verdicts: Verdict[] = [];
  await askBinaries(dirname(kubernetesBinary('kube-apiserver', version)), generateTrials(version, LINES, 'ci'), (verdict) => verdicts.push(verdict));

  expect(disagreementsIn(verdicts).map(describeDisagreement)).toEqual([]);
  // Agreement would mean little if a component gave only one answer, or a depth never came up.
  expect(new Set(verdicts.map(({ kind, outcome }) => `${kind} ${outcome}`)).size).toBe(10);
  expect(new Set(verdicts.map(({ depth }) => depth)).size).toBe(3);
});
