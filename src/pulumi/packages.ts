import { compareReleases, releaseOfTag } from '../core/version';

/** jsii cannot declare these as peers, so their versions are checked here. */
const OLDEST = { '@pulumi/pulumi': '3.142.0', '@pulumi/kubernetes': '4.18.4', '@pulumi/gcp': '8.41.1' };

export function requirePackage(name: keyof typeof OLDEST, user: string): unknown {
  const advice = `${user} needs ${name} ${OLDEST[name]} or later`;
  let installed: string;
  try {
    installed = (require(`${name}/package.json`) as { version: string }).version;
  } catch (cause) {
    throw new Error(`${advice}, which is not installed. Fix: npm install ${name}`, { cause });
  }
  if (compareReleases(releaseOfTag(installed) ?? OLDEST[name], OLDEST[name]) < 0) {
    throw new Error(`${advice}, and ${installed} is installed. Fix: npm install ${name}@latest`);
  }
  return require(name);
}
