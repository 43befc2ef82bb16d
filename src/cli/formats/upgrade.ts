import { Break, ClusterUpgrade, UpgradeReport } from '../../check/upgrade';
import { append } from '../../core/kube/bundle';
import { isError } from '../../core/report';
import { Colors, printable } from '../terminal';
import { count, formatFinding, formatUnreadable, placeOf } from './check-text';

const NO_IMAGE = 'its own release for the new version; the catalog has no image';
const NOTHING = 'Recognised nothing that has rules.';

function verdict({ breaks, rbac, images, errorsToday }: ClusterUpgrade): string {
  const today = errorsToday > 0 ? ` It has ${count(errorsToday, 'error')} today, which check lists.` : '';
  const given = images.length > 0 ? ', with the images below' : '';
  const vital = rbac.filter(isError).length;
  const permissions = `${count(rbac.length, 'permission')} to add${vital > 0 ? `, ${vital} of them vital` : ''}`;
  return `${breaks.length + vital === 0 ? 'Nothing that works today breaks' : count(breaks.length, 'break')}${given}; ${permissions}.${today}`;
}

/** One line for each minor and direction, marking the gates that the input sets itself. */
function gateLines({ gates }: ClusterUpgrade): string[] {
  const lines = new Map<string, string[]>();
  for (const { gate, at, default: on, setHere } of gates) append(lines, `${on ? 'on' : 'off'} from ${at}`, setHere ? `${gate} (set here)` : gate);
  return [...lines].map(([when, names]) => `${when}: ${names.join(', ')}`);
}

export function upgradeText({ clusters, unreadable }: UpgradeReport, colors: Colors): string {
  const section = (title: string, lines: readonly string[]) => (lines.length === 0 ? [] : [colors.bold(title), ...lines, '']);
  const brief = ({ at, message, fix, ...place }: Break) => printable(`  from ${at}: ${message} (${placeOf(place)}); ${fix}`);
  return [
    ...clusters.flatMap((cluster) => [
      colors.bold(printable(`${cluster.cluster}: ${cluster.from} to ${cluster.to}`)),
      verdict(cluster),
      '',
      ...cluster.breaks.map((broken) => `${colors.bold(`At ${broken.at}`)}: ${formatFinding(broken, colors)}`),
      ...section('Images to move to', [...new Set(cluster.images.map(({ component, from, to }) => `  ${component}: ${printable(from)}\n    -> ${to ?? NO_IMAGE}`))]),
      ...section('RBAC to add', cluster.rbac.map(brief)),
      ...section('Warnings on the way', cluster.warnings.map(brief)),
      ...section('Feature gates whose default changes', gateLines(cluster).map((line) => `  ${line}`)),
    ]),
    ...(clusters.length === 0 ? [`${NOTHING}\n`] : []),
    ...unreadable.map((fault) => formatUnreadable(fault, colors)),
  ].join('\n');
}

export function upgradeMarkdown({ clusters, unreadable }: UpgradeReport): string {
  const plain = (text: string) => printable(text).replace(/[\\`*_[\]<>|&#~@$]/g, '\\$&');
  const table = (title: string, heads: readonly string[], rows: readonly (readonly string[])[]) =>
    (rows.length === 0 ? [] : [`### ${title}`, '', ...[heads, heads.map(() => '---'), ...rows.map((row) => row.map(plain))].map((row) => `| ${row.join(' | ')} |`), '']);
  const findings = (title: string, items: readonly Break[]) =>
    table(title, ['From', 'Where', 'What', 'Fix'], items.map((item) => [item.at, placeOf({ file: item.file, line: item.line }), item.message, item.fix]));
  return [
    ...clusters.flatMap((cluster) => [
      `## ${plain(cluster.cluster)}: ${cluster.from} to ${cluster.to}`,
      '',
      verdict(cluster),
      '',
      ...findings('What breaks', cluster.breaks),
      ...table('Images to move to', ['Component', 'Today', 'Then'], cluster.images.map(({ component, from, to }) => [component, from, to ?? NO_IMAGE])),
      ...findings('RBAC to add', cluster.rbac),
      ...findings('Warnings on the way', cluster.warnings),
      ...(cluster.gates.length === 0 ? [] : ['### Feature gates whose default changes', '', ...gateLines(cluster).map((line) => `- ${line}`), '']),
    ]),
    ...(clusters.length === 0 ? [`${NOTHING}\n`] : []),
    ...table('Files that could not be read', ['Where', 'Why'], unreadable.map((fault) => [placeOf(fault), fault.message])),
  ].join('\n');
}
