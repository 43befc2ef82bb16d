import { FileFinding, FileReport, RecognisedCluster } from '../../check/check-files';
import { Unreadable } from '../../check/input/files';
import { isError } from '../../core/report';
import { Colors, printable } from '../terminal';

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

export function placeOf({ file, line, column }: Pick<FileFinding, 'file' | 'line' | 'column'>): string {
  return [file, line, column].filter((part) => part !== undefined).join(':');
}

export function formatFinding(finding: FileFinding, colors: Colors): string {
  const { rule, severity, message, fix, line, excerpt, object } = finding;
  const tint = isError(finding) ? colors.red : colors.yellow;
  const margin = ' '.repeat(String(line ?? '').length);
  const bar = colors.dim(`${margin} |`);
  return [
    `${colors.bold(tint(`${severity}[${rule}]`))}: ${colors.bold(printable(message))}`,
    ...(finding.file === undefined ? [] : [`${margin}${colors.dim('-->')} ${printable(placeOf(finding))}${object ? colors.dim(` (${printable(object)})`) : ''}`]),
    ...(excerpt ? [`${colors.dim(`${line} |`)} ${printable(excerpt.text)}`, `${bar} ${' '.repeat(excerpt.from)}${tint('^'.repeat(excerpt.length))}`] : []),
    `${margin} ${colors.dim('=')} ${colors.cyan('fix')}: ${printable(fix)}`,
    '',
  ].join('\n');
}

export function formatUnreadable({ file, line, message }: Unreadable, colors: Colors): string {
  return `${colors.bold(colors.red('error'))}: could not read ${printable(placeOf({ file, line }))}: ${printable(message)}\n`;
}

export function checkText({ findings, recognised, unreadable, counts }: FileReport, colors: Colors): string {
  const errors = findings.filter(isError).length;
  const totals = [
    count(errors, 'error'),
    count(findings.length - errors, 'warning'),
    ...(counts.waived > 0 ? [`${counts.waived} waived`] : []),
    ...(unreadable.length > 0 ? [`${unreadable.length} unreadable`] : []),
  ];
  return [
    ...findings.map((finding) => formatFinding(finding, colors)),
    ...unreadable.map((fault) => formatUnreadable(fault, colors)),
    `${colors.bold(totals.join(', '))} in ${count(counts.objects, 'object')} of ${count(counts.files, 'file')}.`,
    recognised.length === 0 ? colors.yellow('Recognised nothing that has rules.') : 'Recognised:',
    ...recognised.map(formatCluster),
    '',
  ].join('\n');
}

function formatCluster({ cluster, installer, kubernetesVersion, components }: RecognisedCluster): string {
  const names = new Set(components.map(({ component, version }) => (version === undefined || version === kubernetesVersion ? component : `${component} ${version}`)));
  const version = kubernetesVersion === undefined ? 'an unknown Kubernetes version' : `Kubernetes ${kubernetesVersion}`;
  return printable(`  ${installer ? `${installer} cluster ${cluster}` : 'workloads'}, at ${version}: ${[...names].join(', ') || 'no flags of its own'}`);
}
