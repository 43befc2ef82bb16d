import { ControllerFact } from '../core/binary-facts';
import { configuredControllers, unknownControllers } from './messages';
import { AFTER_CONTROLLER_CHECK } from './recipes';
import { lastLine } from './sandbox';
import { servedPage } from './serving';
import { Subject } from './subject';

const NO_SUCH_CONTROLLER = 'no-such-controller';
const CONTROLLER_LIKE = /^[a-z]+(-[a-z]+)*$/;

/** Go joins the refusals in quadratic time. */
const NAMES_PER_RUN = 2_000;

export async function probeControllers(subject: Subject): Promise<Record<string, ControllerFact>> {
  const { help } = subject;
  const aliases = await acceptedAliases(subject);
  const meanings = await meaningsOf(subject, aliases);
  // An alias whose meaning is not known is still a name that the binary takes.
  const names = [...help.controllers, ...aliases.filter((_, index) => !help.controllers.includes(meanings[index] ?? ''))];
  return Object.fromEntries(names.map((name) => {
    const own = aliases.filter((alias, index) => meanings[index] === name && alias !== name);
    return [name, { aliases: own.length > 0 ? own : undefined, offByDefault: help.offByDefault.includes(name) || undefined }];
  }));
}

async function acceptedAliases({ binary, tableOf, literals, help, sandbox }: Subject): Promise<string[]> {
  const catalogued = Object.entries(tableOf(binary).controllers ?? {}).flatMap(([name, spans]) => [name, ...spans.flatMap((span) => span.aliases ?? [])]);
  const candidates = [...new Set([...catalogued, ...literals.names])].filter((name) => CONTROLLER_LIKE.test(name) && !help.controllers.includes(name)).sort();
  const accepted: string[] = [];
  for (let start = 0; start < candidates.length; start += NAMES_PER_RUN) {
    const names = candidates.slice(start, start + NAMES_PER_RUN);
    const output = await sandbox.run([`--controllers=${[...names, NO_SUCH_CONTROLLER].join(',')}`, ...AFTER_CONTROLLER_CHECK]);
    const refused = new Set(unknownControllers(output));
    if (!refused.has(NO_SUCH_CONTROLLER)) throw new Error(`${binary} did not refuse an unknown controller: ${lastLine(output)}`);
    accepted.push(...names.filter((name) => !refused.has(name)));
  }
  return accepted;
}

/** The controller that each alias stands for. A cloud controller manager would need its provider to say so, so there the catalog does. */
async function meaningsOf(subject: Subject, aliases: readonly string[]): Promise<(string | undefined)[]> {
  const configz = aliases.length > 0 ? await servedPage(subject, '/configz', [`--controllers=${aliases.join(',')}`]) : undefined;
  const configured = configuredControllers(configz ?? '');
  if (configured.length === aliases.length) return configured;
  const catalogued = Object.entries(subject.tableOf(subject.binary).controllers ?? {});
  return aliases.map((alias) => catalogued.find(([, spans]) => spans.some((span) => span.aliases?.includes(alias)))?.[0]);
}
