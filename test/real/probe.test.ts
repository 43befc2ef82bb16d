import { binaryTable } from '../../src/catalog/binaries';
import { CatalogEntry, entryAt } from '../../src/catalog/entry';
import { probe } from '../../src/probe/probe';
import { goBinary, KUBERNETES_VERSIONS, kubernetesBinary } from './support/binaries';

const COMPONENTS = ['kube-controller-manager', 'kube-apiserver', 'kube-scheduler', 'kubelet', 'kube-proxy'];

/** The release that .ci/go builds, which does not report its version. */
const AWS_RELEASE = '1.34.3';

/** A Linux binary cannot show the flags of the Windows build. */
function cataloguedForLinux(binary: string, version: string): CatalogEntry {
  const table = binaryTable(binary);
  const release = table.releases.find((candidate) => candidate.version === version);
  if (!release) throw new Error(`the catalog has no ${binary} ${version}: run npm run catalog:add`);
  const entry = entryAt(table, binary, release);
  return { ...entry, flags: Object.fromEntries(Object.entries(entry.flags).filter(([, flag]) => !flag.windowsOnly)) };
}

describe.each(KUBERNETES_VERSIONS)('Kubernetes %s', (version) => {
  test.each(COMPONENTS)('the catalog has what %s answers', async (binary) => {
    expect(await probe(kubernetesBinary(binary, version))).toEqual(cataloguedForLinux(binary, version));
  });
});

test('the catalog has what the AWS cloud controller manager answers', async () => {
  const binary = 'aws-cloud-controller-manager';
  expect(await probe(goBinary(binary), { version: AWS_RELEASE })).toEqual(cataloguedForLinux(binary, AWS_RELEASE));
});

test('a build that reports no version needs one', async () => {
  await expect(probe(goBinary('aws-cloud-controller-manager'))).rejects.toThrow('does not report its release');
});

test('a binary is not run with the arguments of another', async () => {
  await expect(probe(kubernetesBinary('kubelet', KUBERNETES_VERSIONS[0]), { name: 'kube-proxy' })).rejects.toThrow('has no --proxy-mode');
});
