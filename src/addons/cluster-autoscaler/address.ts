import { CommandLine } from '../../core/flags/command-line';

export const DEFAULT_PORT = 8085;

/** Where `--address` listens; undefined when that is not known or not valid. */
export function listenAddress(line: CommandLine): { host: string; port: number } | undefined {
  const match = /^(\[[^\]]*\]|[^:]*):(\d{1,5})$/.exec(line.text('address') ?? '');
  return match && Number(match[2]) <= 65535 ? { host: match[1], port: Number(match[2]) } : undefined;
}
