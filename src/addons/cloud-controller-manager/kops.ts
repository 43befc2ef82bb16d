import { launchOf } from '../../catalog/images';
import { kopsTable } from '../../catalog/kops-table';
import { ChosenRelease } from '../../catalog/release-choice';
import { ChosenFlag } from '../../core/flags/flag-layers';
import { kopsFields } from '../../core/flags/kops-fields';
import { KubeObject, withoutUnset } from '../../core/kube/object';
import { Report } from '../../core/report';
import { listOf } from '../../core/wording';
import { cloudOf, CLOUDS } from './cloud-provider';
import { CloudControllerManagerProps } from './props';

/** Leaves to kops whatever the user did not choose, since kops knows its own network. */
export function kopsFragment(
  flags: ReadonlyMap<string, ChosenFlag>,
  runnable: ChosenRelease,
  nodeManagerImage: string | undefined,
  report: Report,
): KubeObject {
  checkKopsCanStart(runnable.facts.binary, runnable.release, report);
  const chosen = [...flags].filter(([, { source }]) => source !== undefined && source !== 'cloudProvider');
  const table = kopsTable('cloud-controller-manager');
  return withoutUnset({ image: runnable.image, azureNodeManagerImage: nodeManagerImage, ...kopsFields(new Map(chosen), table, report) });
}

/** With kops as the installer these would reach nothing. */
export function refuseWhatKopsOwns(props: CloudControllerManagerProps, report: Report): void {
  const given = (['pod', 'apiServer', 'patches', 'omitFlags'] as const).filter((prop) => props[prop] !== undefined);
  const unused = [...given, ...(props.nodeManager?.pod ? ['nodeManager.pod'] : []), ...(props.nodeManager?.flags ? ['nodeManager.flags'] : [])];
  if (unused.length > 0) {
    report.error('prop-conflict', { message: `installedByKops is set, so ${listOf(unused)} would reach nothing`, fix: 'remove them; kops writes the workload itself' });
  }
  // The options that a cloud requires have to be given in any case.
  const demanded = new Report();
  CLOUDS[cloudOf(props.cloudProvider)].shape({}, '', demanded);
  const optional = Object.entries(props.cloudProvider._choice.options as object)
    .flatMap(([key, value]) => (value === undefined || key === 'cloud' || demanded.findings.some(({ subject }) => subject === key) ? [] : key));
  if (optional.length > 0) {
    report.warning('cloud-config', {
      message: `kops writes the cloud configuration itself, so ${listOf(optional)} of cloudProvider would reach nothing`,
      fix: 'set them in the kops spec',
      subject: 'cloudProvider',
    });
  }
}

export function checkKopsCanStart(binary: string, release: string, report: Report): void {
  if (binary === 'gce-cloud-controller-manager' && launchOf(binary, release)?.entrypoint === '/go-runner') {
    report.error('command-mismatch', {
      message: `kops 1.29 and later give the GCE cloud controller manager no command, and the entrypoint of ${release} is /go-runner, which rejects its flags`,
      fix: "use a release that starts by itself, such as 'v32.2.4', and waive version-skew if the cluster is older than 1.32",
    });
  }
}
