import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ValidationContext } from 'cdk8s-cli/plugins';
import { stringify } from 'yaml';
import { ValidationPlugin, ValidationPluginProps } from '../../src';

let folder: string;

beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'plugin-'))));
afterEach(() => rmSync(folder, { recursive: true }));

function saved(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const manager = (flag: string) => stringify({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'manager' },
  spec: { containers: [{ name: 'manager', image: 'registry.k8s.io/kube-controller-manager:v1.34.3', command: ['kube-controller-manager', flag] }] },
});

/** Runs the plugin with the context that cdk8s-cli would give it. */
function validate(texts: string[], props: ValidationPluginProps = {}) {
  const context = new ValidationContext(texts.map((text, index) => saved(`${index}.k8s.yaml`, text)), 'cluster-constructs', '0.0.0', { manager: { path: 'chart/manager' } });
  const log = jest.spyOn(context.logger, 'log').mockImplementation();
  new ValidationPlugin({ kubernetesVersion: '1.34', ...props }).validate(context);
  const { violations } = context.report.toJson();
  return { success: context.report.success, violations, rules: violations.map(({ ruleName }) => ruleName), logged: log.mock.calls.join('\n') };
}

test('an error fails, with its construct, file, line and fix', () => {
  expect(validate([manager('--port=0')])).toMatchObject({
    success: false,
    violations: [{
      ruleName: 'flag-removed',
      recommendation: expect.stringContaining('--port'),
      fix: expect.any(String),
      violatingConstructs: [{ constructPath: 'chart/manager', manifestPath: join(folder, '0.k8s.yaml'), locations: ['line 11'] }],
    }],
  });
});

test.each([[[]], [['']]])('no file, or an empty chart, passes (%j)', (texts) => {
  expect(validate(texts, { strict: true })).toMatchObject({ success: true, rules: [] });
});

test('a warning is logged, and fails with strict or, for a missing component, with complete', () => {
  const texts = [manager('--cloud-provider=external')];
  expect(validate(texts)).toMatchObject({ success: true, rules: [], logged: expect.stringMatching(/warning: .*0.k8s.yaml:11: ccm-missing/) });
  expect(validate(texts, { strict: true })).toMatchObject({ success: false, rules: expect.arrayContaining(['ccm-missing']), logged: '' });
  expect(validate(texts, { complete: true })).toMatchObject({ success: false, rules: ['ccm-missing'] });
});

test('a waiver file excuses an error', () => {
  const waiverFile = saved('waivers.yml', stringify({ formatVersion: 1, waivers: [{ rule: 'flag-removed', subject: 'port', reason: 'our build keeps it' }] }));
  expect(validate([manager('--port=0')], { waiverFile }).success).toBe(true);
});

test('an unreadable file fails, and hides nothing in the others', () => {
  expect(validate(['a: [']).success).toBe(false);
  expect(validate(['a: [', manager('--port=0')]).rules).toEqual(['flag-removed', 'unreadable']);
});

test.each([[{ kubernetesVersion: 1.3 }, 'kubernetesVersion'], [{ strikt: true }, 'strict']])('the properties %j are refused', (props, mention) => {
  expect(() => new ValidationPlugin(props as never)).toThrow(new RegExp(`cdk8s.yaml.*${mention}`));
});
