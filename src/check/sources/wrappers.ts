import { posix } from 'node:path';
import { Argument } from '../../core/flags/command-line';
import { lazy } from '../../core/lazy';
import { templatePlaceholder } from '../../core/placeholder';

const shellQuote = lazy(() => require('shell-quote') as typeof import('shell-quote'));

const GO_RUNNER_FLAG = /^--?(log-file|also-stdout|redirect-stderr)(=|$)/;
const SHELLS = ['sh', 'bash', 'ash', 'dash'];
const PREFIX = /^(exec|env|then|else|do|nohup|\w+=.*|--)$/s;
const ALL_ARGUMENTS = '${ALL_ARGUMENTS}';
const LAUNCHERS = ['env', 'tini', 'dumb-init'];
/** Every program that we know has one of these in its name. */
const OUR_PROGRAMS = /(cluster-autoscaler|cloud-controller-manager|cloud-node-manager|^kube-(apiserver|controller-manager|scheduler|proxy)|^kubelet|^go-runner)$/;

export function programName(word: Pick<Argument, 'text'> | undefined): string {
  return posix.basename(word?.text.replace(/\\/g, '/') ?? '').replace(/\.exe$/, '');
}

export function isOurProgram(word: Argument | undefined): boolean {
  return OUR_PROGRAMS.test(programName(word)) && !word?.text.startsWith('-');
}

export function isShell(word: Pick<Argument, 'text'> | undefined): boolean {
  return SHELLS.includes(programName(word));
}

/** What go-runner starts: the words after its own flags. */
export function afterGoRunner(words: readonly Argument[]): readonly Argument[] {
  let index = 0;
  while (GO_RUNNER_FLAG.test(words[index]?.text ?? '')) index += /^--?log-file$/.test(words[index].text) ? 2 : 1;
  return words.slice(words[index]?.text === '--' ? index + 1 : index);
}

/** The words of the program that a wrapper starts, or the words themselves. */
export function unwrap(words: readonly Argument[], env: ReadonlyMap<string, string | undefined>): readonly Argument[] {
  if (programName(words[0]) === 'go-runner') return afterGoRunner(words.slice(1));
  if (LAUNCHERS.includes(programName(words[0]))) return unwrap(withoutPrefix(words.slice(1)), env);
  if (!isShell(words[0])) return words;
  const script = words[words.findIndex(({ text }) => /^-[a-z]*c[a-z]*$/.test(text)) + 1];
  const ours = script !== words[0] && script ? commandsOf(script, env).filter(([program]) => isOurProgram(program)).at(-1) : undefined;
  // The word after the script is its $0.
  return ours ? unwrap(ours.flatMap((word) => (word.text === ALL_ARGUMENTS ? words.slice(words.indexOf(script) + 2) : word)), env) : words;
}

function withoutPrefix(words: readonly Argument[]): readonly Argument[] {
  const start = words.findIndex(({ text }) => !PREFIX.test(text));
  return start < 0 ? [] : words.slice(start);
}

function commandsOf({ text: script, at }: Argument, env: ReadonlyMap<string, string | undefined>): (readonly Argument[])[] {
  if (!/autoscaler|cloud-|kube/.test(script)) return [];
  const valueOf = (name: string) => (/\s/.test(env.get(name) ?? ' ') ? `\${${/^[A-Za-z_]/.test(name) ? name : 'ARGUMENTS'}}` : env.get(name));
  const lines = script
    .replace(/\\\r?\n/g, ' ')
    .replace(/\$\([^()]*\)|`[^`]*`|\{\{[^{}]*\}\}|\$\{[^{}]*[^\w{}][^{}]*\}|<[A-Z][A-Z_ -]*>/g, '${SUBSTITUTION}')
    .replace(/\$[@*]/g, () => ALL_ARGUMENTS)
    .replace(/ \d+>/g, ' >')
    .split(/\r?\n/);
  return lines.flatMap((line) => {
    const commands: Argument[][] = [[]];
    for (const token of tokensOf(line, valueOf)) {
      const text = typeof token === 'string' ? token : 'pattern' in token ? token.pattern : undefined;
      if (text === undefined) commands.push([]);
      else commands[commands.length - 1].push({ text, at, unresolved: templatePlaceholder(text) });
    }
    return commands.map(withoutPrefix);
  });
}

function tokensOf(line: string, valueOf: (name: string) => string | undefined): import('shell-quote').ParseEntry[] {
  try {
    return shellQuote().parse(line, valueOf);
  } catch {
    // Only part of a longer construct; if it ran our program, the caller reports that it could not be read.
    return [];
  }
}
