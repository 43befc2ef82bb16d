import { Component } from '../../core/component';
import { Report } from '../../core/report';
import { listOf, quote, suggest } from '../../core/wording';
import { absenceOf, describeAbsence } from './absent-name';

export function checkControllers({ line, facts, title }: Component, report: Report): void {
  const items = line.list('controllers');
  if (!facts || !items || items.length === 0 || facts.controllers.current.size === 0) return;
  const at = line.placeOf('controllers');
  const mainNames = new Map([...facts.controllers.current].flatMap(([name, { aliases = [] }]) => [name, ...aliases].map((spelling) => [spelling, name] as const)));
  const firstMention = new Map<string, string>();
  for (const item of items.filter((name) => name !== '*')) {
    const name = item.replace(/^-/, '');
    const main = mainNames.get(name);
    if (main === undefined) {
      const absence = absenceOf(name, facts.controllers, facts);
      const fix = name !== name.trim() || name === '' ? 'remove the stray space or comma' : suggest(name, mainNames.keys(), mainNames.size > 20 ? 'remove it' : `use ${listOf([...mainNames.keys()], 'or')}`);
      report.errorIf(absence.certain, 'controller-unknown', { message: describeAbsence(`controller ${quote(name)}`, absence, facts.binary, title), fix, subject: name, at });
    } else if (!firstMention.has(main)) {
      firstMention.set(main, item);
    } else if (firstMention.get(main)?.startsWith('-') !== item.startsWith('-')) {
      const message = `--controllers has ${item} after ${firstMention.get(main)}, and the first mention wins`;
      report.warning('flag-ineffective', { message, fix: 'name the controller once', subject: 'controllers', at });
    }
  }
}
