import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { FileFinding, FileReport } from '../../check/check-files';
import { RuleId, RULES } from '../../core/rules';

export function sarif({ findings, unreadable, recognised }: FileReport, version: string): object {
  const ids = [...new Set(findings.map(({ rule }) => rule as RuleId))].sort();
  return {
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs: [{
      tool: { driver: { name: 'cluster-constructs', version, rules: ids.map((id) => ({ id, shortDescription: { text: RULES[id] } })) } },
      columnKind: 'utf16CodeUnits',
      invocations: [{
        executionSuccessful: unreadable.length === 0,
        toolExecutionNotifications: unreadable.map((fault) => ({ level: 'error', message: { text: fault.message }, locations: locationsOf(fault) })),
      }],
      results: findings.map((finding) => ({
        ruleId: finding.rule,
        ruleIndex: ids.indexOf(finding.rule as RuleId),
        level: finding.severity,
        message: { text: `${finding.message}. Fix: ${finding.fix}.` },
        locations: locationsOf(finding),
      })),
      properties: { recognised },
    }],
  };
}

function locationsOf({ file, line, column }: Pick<FileFinding, 'file' | 'line' | 'column'>): object[] {
  if (file === undefined) return [];
  const uri = isAbsolute(file) ? pathToFileURL(file).href : file.split(sep).map(encodeURIComponent).join('/');
  return [{ physicalLocation: { artifactLocation: { uri }, region: line === undefined ? undefined : { startLine: line, startColumn: column } } }];
}
