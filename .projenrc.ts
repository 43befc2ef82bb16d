import { cdk8s, javascript } from 'projen';

const project = new cdk8s.ConstructLibraryCdk8s({
  name: 'cluster-constructs',
  description: 'Kubernetes cluster add-ons for cdk8s and Pulumi, checked at synth time against what each release accepts',
  keywords: ['kubernetes', 'pulumi', 'cluster-autoscaler', 'cloud-controller-manager', 'cluster-api'],
  author: 'The cluster-constructs authors',
  authorAddress: 'https://cluster-constructs.example',
  authorOrganization: true,
  repositoryUrl: 'https://cluster-constructs.example/cluster-constructs.git',
  defaultReleaseBranch: 'main',
  license: 'Apache-2.0',
  stability: 'experimental',
  publishToPypi: { distName: 'cluster-constructs', module: 'cluster_constructs' },

  projenrcTs: true,
  packageManager: javascript.NodePackageManager.NPM,
  // Later projen and jsii-rosetta releases need Node 22.
  projenVersion: '0.104.9',
  jsiiVersion: '~6.0.25',
  typescriptVersion: '~6.0.3',
  cdk8sVersion: '2.70.0',
  constructsVersion: '10.3.0',
  minNodeVersion: '20.16.0',
  github: false,
  release: false,
  depsUpgrade: false,
  sampleCode: false,
  integrationTestAutoDiscover: false,
  eslint: false,

  bundledDeps: ['semver@^7.8.6', 'js-yaml@^4.3.3', 'fastest-levenshtein@^1.0.16', 'fast-json-patch@^3.1.1', 'whatwg-encoding@^3.1.1', 'commander@^14', 'picocolors@^1.1.1', 'shell-quote@^1.8.3'],
  devDeps: [
    '@types/js-yaml@^4',
    '@types/semver@^7',
    'yaml@^2.9.1',
    '@types/shell-quote@^1',
    '@pulumi/policy@^1.21.0',
    'ajv@^8',
    'ajv-formats@^3',
    '@microsoft/sarif-multitool-ts@5.7.0',
    '@pulumi/pulumi@3.248.0',
    '@pulumi/kubernetes@^4.34.2',
    '@pulumi/gcp@^10.1.0',
    'cdk8s-cli@^2.207.60',
    'eslint@^9',
    'typescript-eslint@^8',
    '@stylistic/eslint-plugin@^5',
    'fast-check@^4',
    'esbuild@^0.28',
    'tsx@^4',
  ],
  bin: { 'cluster-constructs': 'lib/cli/main.js' },
  jestOptions: {
    updateSnapshot: javascript.UpdateSnapshot.NEVER,
    junitReporting: false,
    jestConfig: { collectCoverage: false, testPathIgnorePatterns: ['/node_modules/', '<rootDir>/test/(real|package)/'] },
  },
  tsconfig: { compilerOptions: { inlineSourceMap: false, inlineSources: false, types: ['node'] }, include: ['src/**/*.json'] },
  gitignore: ['examples/**/dist/'],
});

project.addDevDeps('jsii-rosetta@6.0.17');
project.addFields({
  files: ['lib', '.jsii', 'API.md'],
  exports: {
    '.': { types: './lib/index.d.ts', default: './lib/index.js' },
    './pulumi': { types: './lib/pulumi/index.d.ts', default: './lib/pulumi/index.js' },
    './policy': { types: './lib/policy/index.d.ts', default: './lib/policy/index.js' },
    './package.json': './package.json',
    './.jsii': './.jsii',
  },
  typesVersions: { '*': { pulumi: ['lib/pulumi/index.d.ts'], policy: ['lib/policy/index.d.ts'] } },
  // Absent from peerDependencies, since jsii wants an assembly from every peer. The Pulumi entry checks the versions itself.
  peerDependenciesMeta: Object.fromEntries(['pulumi', 'kubernetes', 'gcp'].map((name) => [`@pulumi/${name}`, { optional: true }])),
});
project.addTask('lint', { exec: 'eslint .' });
project.addTask('typecheck', { exec: 'tsc --noEmit' });
project.addTask('test:real', { description: 'Run the suite on real binaries', exec: '.ci/real', receiveArgs: true });
project.addTask('synth', { description: 'Run cdk8s synth on the examples', cwd: 'examples/cdk8s', exec: 'cdk8s synth --no-check-upgrade' });
project.addTask('catalog:add', { description: 'Add releases to the catalog', exec: 'tsx tools/add-release.ts', receiveArgs: true });
project.compileTask.exec('node tools/bundle.mjs');
project.tasks.tryFind('docgen')?.exec('tsx tools/generate-docs.ts');
project.addTask('baseline', { description: 'Add what is new to the compatibility baseline', exec: 'tsx tools/extend-baseline.ts' });
project.addTask('bench', { description: 'Run the benchmark', exec: 'node bench/run.mjs', receiveArgs: true });
project.addTask('test:package', { description: 'Install the packages outside the checkout and use them', exec: '.ci/package', receiveArgs: true });
project.setScript('prepare', 'projen compile');
project.tasks.addEnvironment('JSII_SILENCE_WARNING_END_OF_LIFE_NODE_VERSION', '20');
new javascript.NpmConfig(project).addConfig('omit-lockfile-registry-resolved', 'true');
project.synth();
