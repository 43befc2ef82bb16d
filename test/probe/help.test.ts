import { parseHelp } from '../../src/probe/help';

const HELP = `Usage:
  kube-controller-manager [flags]

Generic flags:

      --cluster-name string      The name. (default "say \\"hi\\" \\x01")
      --master string            Its own note (default none)
      --profiling                Profiles. (default true)
      --controllers strings      A list.
                                 All controllers: job-controller, token-cleaner-controller
                                 Disabled-by-default controllers: token-cleaner-controller (default [*])
      --emulated-version strings   Versions, such as kube=1.31.
                                 Options are: kube=1.32..1.34(default:1.34)
      --feature-gates mapStringBool   Options are:
                                 kube:AllAlpha=true|false (ALPHA - default=false)
                                 csiMigrationRBD=true|false (BETA - default=true)

Global flags:

  -v, --v Level                  Verbosity
      --version version[=true]   Prints the version
      --max-pods int32           How many (default 110) (DEPRECATED: Use the file (see the manual).)
      --discovery <name of discoverer>:[<key>[=<value>]]   Finds groups
      --register-with-taints []v1.Taint   Taints
`;

test.each([
  ['cluster-name', { word: 'string', default: 'say "hi" \u0001', deprecated: false }],
  ['master', { word: 'string', deprecated: false }],
  ['profiling', { word: 'bool', default: 'true', deprecated: false }],
  ['controllers', { word: 'strings', default: '[*]', deprecated: false }],
  ['v', { word: 'Level', deprecated: false }],
  ['version', { word: 'version', deprecated: false }],
  ['max-pods', { word: 'int32', default: '110', deprecated: true }],
  ['discovery', { word: '<name of discoverer>:[<key>[=<value>]]', deprecated: false }],
  ['register-with-taints', { word: '[]v1.Taint', deprecated: false }],
])('reads --%s', (name, flag) => {
  expect(parseHelp(HELP).flags.get(name)).toEqual(flag);
});

test('reads gates, controllers and the emulated minors', () => {
  const { gates, controllers, offByDefault, emulates } = parseHelp(HELP);
  expect(Object.fromEntries(gates)).toEqual({ AllAlpha: { stage: 'ALPHA', default: false }, csiMigrationRBD: { stage: 'BETA', default: true } });
  expect(controllers).toEqual(['job-controller', 'token-cleaner-controller']);
  expect(offByDefault).toEqual(['token-cleaner-controller']);
  expect(emulates).toEqual(['1.32', '1.33', '1.34']);
});

test('finds nothing in other text', () => {
  expect(parseHelp('exec format error')).toEqual({ flags: new Map(), gates: new Map(), controllers: [], offByDefault: [] });
});
