import { join } from 'node:path';
import { at, check, checkJson, command, documents, fileOf, folderOf } from './command';
import { indent, pod, resourceSet, SCHEDULER, SCHEDULER_POD, SOUND_POD } from './manifests';

const ARGS = ['check', '-', ...at('1.34')];
const ESCAPE = '\u001b[';

/** The error's place, and the text that the report underlines. */
async function marked(text: string) {
  const { stdout } = await command(ARGS, text);
  const [, line, column, source, margin, carets] = /^error.*\n *--> <stdin>:(\d+):(\d+).*\n(.*)\n( *\| +)(\^+)$/m.exec(stdout) ?? [];
  return { line: Number(line), column: Number(column), mark: source?.slice(margin.length, margin.length + carets.length) };
}

describe('a finding is marked', () => {
  const inline = (words: string) => SCHEDULER_POD.replace(/command:.*/s, `command: ${words}\n`);
  const set = documents(resourceSet('ConfigMap', '')[0]);
  const embedded = `kind: ConfigMap\nmetadata: { name: addons }\ndata:\n  all: |\n${indent(`kind: Service\n\n---\n${SCHEDULER_POD}`, 4)}---\n${set}`;

  test.each([
    ['in a plain file', SCHEDULER_POD, 11, 11, '--port=0'],
    ['with CRLF', SCHEDULER_POD.replace(/\n/g, '\r\n'), 11, 11, '--port=0'],
    ['with CR alone', SCHEDULER_POD.replace(/\n/g, '\r'), 11, 11, '--port=0'],
    ['after a byte-order mark', `\ufeff${SCHEDULER_POD}`, 11, 11, '--port=0'],
    ['after empty documents and comments', `---\n# nothing\n---\n---\n${SCHEDULER_POD}`, 15, 11, '--port=0'],
    ['in a list', `kind: List\nitems:\n- kind: Service\n-\n${indent(SCHEDULER_POD, 2)}`, 15, 13, '--port=0'],
    ['in a flow sequence', inline('[kube-scheduler, "--port=0", --v=2]'), 9, 33, '"--port=0"'],
    ['after an empty item', SCHEDULER_POD.replace('        - --port', '        -\n        - --port'), 12, 11, '--port=0'],
    ['at an alias', `flag: &old --port=0\n${inline('[kube-scheduler, *old]')}`, 10, 33, '*old'],
    ['in an embedded manifest', embedded, 18, 15, '--port=0'],
    ['in an embedded manifest with CRLF', embedded.replace(/\n/g, '\r\n'), 18, 15, '--port=0'],
    ['among several gates', SCHEDULER_POD.replace('--port=0', '--feature-gates=AllBeta=true,PodSecurity=true'), 11, 40, 'PodSecurity'],
    ['in a script that holds its name earlier', inline('\n        - sh\n        - -c\n        - |\n          export A=b\n          kube-scheduler --port=0'), 14, 28, 'port'],
  ])('%s', async (_, text, line, column, mark) => {
    expect(await marked(text)).toEqual({ line, column, mark });
  });
});

test('the report gives cause and fix, and ends with what was recognised', async () => {
  const { stdout } = await command(ARGS, SCHEDULER_POD);
  expect(stdout).toMatch(/^error\[flag-removed\]: --port was removed in kube-scheduler 1\.\d+.*\n {2}--> <stdin>:11:11 \(Pod scheduler\)\n11 \| {9}- --port=0\n.*\n {3}= fix: \w/m);
  expect(stdout).toMatch(/1 error, \d warnings? in 1 object of 1 file\.\nRecognised:\n {2}workloads, at Kubernetes 1\.34: kube-scheduler 1\.34\.3\n$/);
});

test('seeing nothing is said', async () => {
  expect(await command(ARGS, 'kind: Service')).toMatchObject({ status: 0, stdout: expect.stringContaining('Recognised nothing') });
});

test('SARIF has the rule, the level and the place', async () => {
  const { stdout } = await command(['check', join(folderOf({ 'my pod.yaml': SCHEDULER_POD }), 'my pod.yaml'), ...at('1.34'), '--format', 'sarif']);
  const { version, runs: [{ tool, results }] } = JSON.parse(stdout);
  const error = results.find(({ level }) => level === 'error');
  expect([version, error.ruleId, tool.driver.rules[error.ruleIndex].id]).toEqual(['2.1.0', 'flag-removed', 'flag-removed']);
  expect(error.locations).toEqual([{ physicalLocation: { artifactLocation: { uri: expect.stringMatching(/^file:.*my%20pod\.yaml$/) }, region: { startLine: 11, startColumn: 11 } } }]);
});

describe('the exit status', () => {
  test.each([
    [0, 'with only warnings', ARGS, SOUND_POD],
    [1, 'with warnings under --strict', [...ARGS, '--strict'], SOUND_POD],
    [1, 'with an error', ARGS, SCHEDULER_POD],
    [0, 'for help', ['--help'], ''],
    [2, 'with no command', [], ''],
    [2, 'with no path', ['check'], ''],
    [2, 'with an unknown option', [...ARGS, '--fast'], ''],
    [2, 'with a version that is none', ['check', '-', ...at('soon')], ''],
    [2, 'with a format of another command', [...ARGS, '--format', 'markdown'], ''],
    [2, 'with a missing file', ['check', 'no-such.yaml'], ''],
    [2, 'with a missing binary', ['probe', '/no/such/kubelet'], ''],
  ])('is %i %s', async (status, _, args, input) => {
    expect((await command(args, input)).status).toBe(status);
  });
});

describe('--catalog', () => {
  const entry = { formatVersion: 1, binary: 'kube-scheduler', release: { version: '1.34.3' }, flags: { port: { type: 'int' } } };

  test("stands in for the catalog's facts", async () => {
    expect((await check(SCHEDULER_POD, ...at('1.34'), '--catalog', fileOf(JSON.stringify(entry)))).errors).toEqual([]);
  });

  test('stops the command when it cannot be used', async () => {
    const result = await command([...ARGS, '--catalog', fileOf(JSON.stringify({ ...entry, formatVersion: 9 }))], SCHEDULER_POD);
    expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('format version 9') });
  });
});

describe('a terminal', () => {
  const terminal = { isTTY: true, hasColors: () => true };
  afterEach(() => jest.restoreAllMocks());

  test('alone gets colour', async () => {
    expect((await command(ARGS, SCHEDULER_POD, terminal)).stdout).toContain(`${ESCAPE}31merror[flag-removed]`);
    expect((await command(ARGS, SCHEDULER_POD)).stdout).not.toContain(ESCAPE);
    expect((await command([...ARGS, '--format', 'json'], SCHEDULER_POD, terminal)).stdout).not.toContain(ESCAPE);
  });

  test('alone gets progress, once the work is long, and the line is cleared', async () => {
    const clock = jest.spyOn(Date, 'now').mockReturnValue(0);
    expect((await command(ARGS, SOUND_POD, terminal)).stderr).toBe('');
    let now = 0;
    clock.mockImplementation(() => (now += 1000));
    expect((await command(ARGS, SOUND_POD, terminal)).stderr).toBe(`\r${ESCAPE}K0% <stdin>\r${ESCAPE}K`);
    expect((await command(ARGS, SOUND_POD)).stderr).toBe('');
  });

  test("is not steered by a manifest's control characters", async () => {
    const { stdout } = await command(ARGS, documents(pod({ image: SCHEDULER, command: ['kube-scheduler', `--${ESCAPE}2J`] }, {}, { name: `${ESCAPE}2J` })));
    expect(stdout).toContain('error[');
    expect(stdout).not.toContain(ESCAPE);
  });
});

test('an unreadable file is named with its line, and hides no other finding', async () => {
  const folder = folderOf({ 'a.yaml': 'kind: Pod\nmetadata:\n\tname: a\n', 'b.yaml': SCHEDULER_POD });
  expect(await checkJson([folder, ...at('1.34')])).toMatchObject({ status: 2, errors: ['flag-removed port'], unreadable: [{ file: join(folder, 'a.yaml'), line: 3 }] });
  expect((await command(['check', folder])).stdout).toContain(`could not read ${join(folder, 'a.yaml')}:3`);
  expect(JSON.parse((await command(['check', folder, '--format', 'sarif'])).stdout).runs[0].invocations[0].executionSuccessful).toBe(false);
});
