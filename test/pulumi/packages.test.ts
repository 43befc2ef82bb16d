const load = (entry, mocks) => {
  let loaded;
  jest.isolateModules(() => {
    for (const [name, factory] of Object.entries<any>(mocks)) jest.doMock(name, factory);
    try {
      loaded = require(entry);
    } finally {
      for (const name of Object.keys(mocks)) jest.dontMock(name);
    }
  });
  return loaded;
};
const missing = () => {
  throw new Error('Cannot find module');
};

test('the cdk8s entry loads no Pulumi', () => {
  expect(load('../../src', { '@pulumi/pulumi': missing, '@pulumi/kubernetes': missing, '@pulumi/gcp': missing }).MeshFleet).toBeDefined();
});

test('the Pulumi entry loads neither cdk8s nor the Google provider', () => {
  expect(load('../../src/pulumi', { 'cdk8s': missing, 'constructs': missing, '@pulumi/gcp': missing, '@pulumi/gcp/package.json': missing }).MeshFleet).toBeDefined();
});

test('a missing or old package gets a message that says what to install', () => {
  expect(() => load('../../src/pulumi', { '@pulumi/kubernetes/package.json': missing })).toThrow('npm install @pulumi/kubernetes');
  expect(() => load('../../src/pulumi', { '@pulumi/pulumi/package.json': () => ({ version: '3.1.0' }) })).toThrow(/3\.142\.0 or later, and 3\.1\.0 is installed/);
});
