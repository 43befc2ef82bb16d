import { posix } from 'node:path';
import { Argument } from '../../core/flags/command-line';

const GO_RUNNER_FLAG = /^--?(log-file|also-stdout|redirect-stderr)(=|$)/;

export function programName(word: Argument | undefined): string {
  return posix.basename(word?.text.replace(/\\/g, '/') ?? '').replace(/\.exe$/, '');
}

/** What go-runner starts: the words after its own flags. */
export function afterGoRunner(words: readonly Argument[]): readonly Argument[] {
  let index = 0;
  while (GO_RUNNER_FLAG.test(words[index]?.text ?? '')) index += /^--?log-file$/.test(words[index].text) ? 2 : 1;
  return words.slice(words[index]?.text === '--' ? index + 1 : index);
}

/** The words of the program that a wrapper starts, or the words themselves. */
export function unwrap(words: readonly Argument[]): readonly Argument[] {
  return programName(words[0]) === 'go-runner' ? afterGoRunner(words.slice(1)) : words;
}
