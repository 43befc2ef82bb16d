import { Argument } from '../../core/flags/command-line';
import { pendingIndexes, templatePlaceholder } from '../../core/placeholder';
import { Report } from '../../core/report';

/** Says that something could not be checked. A pending value needs no word: its host checks it once it is known. */
export function reportUnresolved({ text, at, unresolved }: Argument, what: string, report: Report, subject?: string): void {
  if (pendingIndexes(text).length > 0) return;
  const part = unresolved ?? templatePlaceholder(text);
  report.warning('not-checked', {
    message: `${what} could not be checked, since ${part} is filled in later`,
    fix: part?.startsWith('$(') ? 'write the value itself to have it checked' : 'check the rendered output',
    subject,
    at,
  });
}
