import { BinaryFacts } from '../binary-facts';
import { CommandLine } from './command-line';

/** Whether `--controllers` leaves a controller on; undefined when that cannot be known. The first mention wins. */
export function runsController(line: CommandLine, facts: BinaryFacts | undefined, ...names: string[]): boolean | undefined {
  const items = line.has('controllers') ? line.list('controllers') : ['*'];
  if (items === undefined || line.unknowns.length > 0) return undefined;
  const mention = items.find((item) => names.includes(item.replace(/^-/, '')));
  if (mention !== undefined) return !mention.startsWith('-');
  return items.includes('*') && !names.some((name) => facts?.controllers.current.get(name)?.offByDefault);
}
