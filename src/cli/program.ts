import { Command, InvalidArgumentError, Option } from 'commander';
import { KubernetesVersion, OLDEST_MINOR, parseKubernetesVersion } from '../core/version';
import { IMAGE_CLOUDS } from './commands/images';

export const PACKAGE_VERSION: string = require('../../package.json').version;
const FARTHEST_MINOR = 99;

function kubernetesVersion(text: string): KubernetesVersion {
  const version = parseKubernetesVersion(text);
  if (version && version.minor >= OLDEST_MINOR && version.minor <= FARTHEST_MINOR) return version;
  throw new InvalidArgumentError(`Give a Kubernetes version of 1.${OLDEST_MINOR} or later, such as 1.34 or v1.34.2.`);
}

const format = (...choices: string[]) => new Option('--format <format>', 'the form of the report').choices(choices).default('text');

/** The commands and their options, without their actions. */
export function defineProgram(): Command {
  const program = new Command('cluster-constructs')
    .description('Finds what would keep Kubernetes add-ons and control-plane components from starting.')
    .version(PACKAGE_VERSION)
    .addHelpText('after', '\nExit status: 0 no error; 1 errors; 2 could not run.')
    .exitOverride();
  const reading = (name: string, description: string) => program.command(name)
    .description(description)
    .argument('<paths...>', 'files, folders, or - for standard input')
    .option('--waivers <file>', 'a file of findings to accept')
    .option('--catalog <file>', 'a file that probe wrote; may be repeated', (file: string, files: string[] = []) => [...files, file]);

  reading('check', 'judge manifests and installer configuration')
    .option('--kubernetes-version <version>', 'the version for objects that do not state their own', kubernetesVersion)
    .option('--complete', 'the input is all that the cluster runs, so a missing component is an error')
    .option('--strict', 'fail on warnings too')
    .addOption(format('text', 'json', 'sarif'));
  reading('upgrade', 'list what an upgrade will break')
    .option('--from <version>', 'the version today, for objects that do not state their own', kubernetesVersion)
    .requiredOption('--to <version>', 'the version to move to', kubernetesVersion)
    .addOption(format('text', 'json', 'markdown'));
  program.command('explain')
    .description("give a rule's reason, or the history of a flag or feature gate")
    .argument('<name>', 'a rule id, a flag or a gate')
    .allowUnknownOption();
  program.command('images')
    .description('list the pinned images, one a line')
    .requiredOption('--kubernetes-version <version>', "the cluster's version", kubernetesVersion)
    .addOption(new Option('--cloud <name>', "only this cloud's").choices(IMAGE_CLOUDS));
  program.command('probe')
    .description('ask a binary what it accepts, with no network, and print a catalog file')
    .argument('<binary>', 'its path')
    .option('--name <name>', 'which component it is, if its file name does not tell')
    .option('--release <version>', 'its release, if it does not tell');
  return program;
}
