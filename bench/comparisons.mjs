import { join } from 'node:path';

const program = (name) => join(import.meta.dirname, name);
const CLI = join(import.meta.dirname, '../lib/cli/main.js');

/** Each `setUp` gives the arguments of two Node processes: ours, and the one that it is compared with. */
export function comparisons(scratch, chartPath, prepare) {
  const out = join(scratch, 'out');
  const ours = (scenario, count) => [program('constructs.cjs'), scenario, String(count), out];
  const againstFloor = (work, scenario, count, rounds) => ({
    work,
    against: 'the same objects, raw',
    rounds,
    setUp() {
      const objects = join(scratch, 'objects.json');
      prepare(...ours(scenario, count), objects);
      return [ours(scenario, count), [program('raw-objects.cjs'), objects, out]];
    },
  });
  const manifests = (count, form) => {
    const folder = join(scratch, `${form}-${count}`);
    prepare(program('write-manifests.cjs'), String(count), form, folder);
    return folder;
  };
  const check = (folder) => [CLI, 'check', folder, '--kubernetes-version', '1.34'];
  const againstParse = (work, form) => ({
    work,
    against: 'a bare parse',
    rounds: 7,
    setUp() {
      const folder = manifests(10_000, form);
      return [check(folder), [program('bare-parse.cjs'), folder]];
    },
  });

  return [
    againstFloor('One cluster', 'addons', 1, 31),
    ...(chartPath ? [{ work: 'The autoscaler', against: 'its chart through Helm', rounds: 15, setUp: () => [ours('autoscaler', 1), [program('helm-chart.cjs'), chartPath, out]] }] : []),
    againstFloor('200 clusters', 'addons', 200, 3),
    againstFloor('1,000 clusters', 'addons', 1000, 1),
    againstFloor('A mesh fleet of 200', 'mesh', 200, 3),
    againstFloor('The same, with a held chart of workloads each', 'heldWorkloads', 200, 1),
    { work: 'Our own share, 1,000 clusters', against: '200 clusters', rounds: 3, setUp: () => [ours('share', 1000), ours('share', 200)] },
    againstParse('check, 10,000 objects in files', 'files'),
    againstParse('check, 10,000 objects in one List', 'list'),
    { work: 'check, 100,000 objects', against: '10,000 objects', rounds: 3, setUp: () => [check(manifests(100_000, 'files')), check(manifests(10_000, 'files'))] },
  ];
}
