import { binaryFacts } from '../../../src/catalog/binaries';
import { checkCommandLine } from '../../../src/check/rules/component-rules';
import { componentOfFlags } from '../../../src/check/sources/installer-flags';
import { Component, ControlPlaneKind } from '../../../src/core/component';
import { describeFinding, Report } from '../../../src/core/report';
import { parseKubernetesVersion } from '../../../src/core/version';

export const [API, KCM, SCHEDULER, KUBELET, PROXY] = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kubelet', 'kube-proxy'] as const;

/** `line` is split at spaces, unless it is a list already. `${NAME}` stands for a value that is filled in later. */
export function componentOf(kind: ControlPlaneKind, version: string | undefined, line: string | string[], partial = false): Component {
  const cluster = { version: version === undefined ? undefined : parseKubernetesVersion(version), complete: false, factsFor: binaryFacts };
  const args = (Array.isArray(line) ? line : line.split(' ')).map((text) => ({ text, unresolved: /\$\{\w+\}/.exec(text)?.[0] }));
  return componentOfFlags(kind, args, { object: {}, path: [] }, cluster, partial);
}

export function judge(...given: Parameters<typeof componentOf>): { rules: string[]; text: string } {
  const report = new Report();
  checkCommandLine(componentOf(...given), report);
  return { rules: report.findings.map(({ severity, rule }) => `${severity} ${rule}`), text: report.findings.map(describeFinding).join('\n') };
}

type Row = [kind: ControlPlaneKind, version: string, line: string | string[], finding?: string, mention?: string];

/** Each row gives exactly its one finding, or none. */
export function testLines(rows: Row[]): void {
  test.each(rows.map(([kind, version, line, finding, mention]) => [kind, version, line, finding ?? 'nothing', mention ?? ''] as const))(
    '%s %s %p gives %s', (kind, version, line, finding, mention) => {
      const { rules, text } = judge(kind, version, line);
      expect(rules).toEqual(finding === 'nothing' ? [] : [finding]);
      expect(text).toContain(mention);
    });
}
