import { hasPlaceholder } from '../../core/placeholder';
import { Report } from '../../core/report';
import { quote } from '../../core/wording';
import { meshIdLabel } from './fleet';
import type { Registration } from './membership';
import { GkeClusterSettings, MeshChannel, NewMembershipOptions } from './props';

const GKE_NAME = /^[a-z](?:[a-z0-9-]{0,38}[a-z0-9])?$/;

export function checkPrerequisites(call: Registration, report: Report): void {
  const { fleet, options, otherProjects, existing } = call;
  if (otherProjects.length > 0 && fleet.projectNumber === undefined) {
    report.error('prop-conflict', {
      message: `${otherProjects[0]} is set, and the fleet's service agents, which need rights there, are named after the fleet project's number`,
      fix: `give the MeshFleet its projectNumber, or leave ${otherProjects[0]} out if it is the fleet's project`,
    });
  }
  if (!existing) checkCluster(options as NewMembershipOptions, report);
  if (options.clusterSettings) checkSettings(call, options.clusterSettings, report);
}

function checkCluster({ cluster: { name }, clusterLocation, membershipLocation = 'global' }: NewMembershipOptions, report: Report): void {
  if (!GKE_NAME.test(name) && !hasPlaceholder(name)) {
    report.errorIf(/[/\s]/.test(name), 'mesh-prerequisite', {
      message: `the membership links to a GKE cluster named ${quote(name)}, which is not a name that GKE gives`,
      fix: "give the TargetCluster the GKE cluster's own name",
      subject: 'name',
    });
  }
  const region = clusterLocation.replace(/(?<=\d)-[a-z0-9]+$/, '');
  if (membershipLocation !== 'global' && membershipLocation !== region && !hasPlaceholder(membershipLocation + clusterLocation)) {
    report.error('mesh-location', {
      message: `membershipLocation is ${membershipLocation}, but the cluster is in ${clusterLocation}`,
      fix: `use global or ${region}`,
      subject: 'membershipLocation',
    });
  }
}

function checkSettings({ fleet, options }: Registration, settings: GkeClusterSettings, report: Report): void {
  const { workloadPool, nodePoolMetadataModes = [], releaseChannel } = settings;
  const pool = `${options.clusterProject ?? fleet.project}.svc.id.goog`;
  if (!workloadPool || (workloadPool !== pool && !hasPlaceholder(workloadPool + pool))) {
    report.error('mesh-prerequisite', {
      message: `${workloadPool ? `the cluster's workload pool is ${workloadPool}` : 'the cluster has no workload pool'}, and the mesh stalls without Workload Identity in the pool of the cluster's project`,
      fix: `turn Workload Identity on with the pool ${hasPlaceholder(pool) ? 'PROJECT.svc.id.goog' : pool}`,
      subject: 'workloadPool',
    });
  }
  for (const mode of new Set(nodePoolMetadataModes.filter((given) => given !== 'GKE_METADATA' && !hasPlaceholder(given)))) {
    const message = `a node pool has the workload metadata mode ${quote(mode)}, and the mesh needs Workload Identity on every pool`;
    report.error('mesh-prerequisite', { message, fix: 'set it to GKE_METADATA', subject: 'nodePoolMetadataModes' });
  }

  const label = fleet.projectNumber === undefined ? undefined : meshIdLabel(fleet.projectNumber);
  const given = settings.meshIdLabel;
  if (given !== undefined && !hasPlaceholder(`${given} ${label}`) && (label === undefined ? !/^proj-\d+$/.test(given) : given !== label)) {
    const message = `the cluster's mesh_id label is ${quote(given)}, so the console will not show its mesh metrics`;
    report.warning('mesh-prerequisite', { message, fix: `set it to ${label ?? "proj- and the fleet project's number"}`, subject: 'meshIdLabel' });
  }

  const channel = options.management?._choice.options;
  if (channel === undefined || releaseChannel === undefined || hasPlaceholder(releaseChannel)) return;
  const follows = ['', 'UNSPECIFIED'].includes(releaseChannel) ? MeshChannel.REGULAR : Object.values(MeshChannel).find((known) => known === releaseChannel.toLowerCase());
  if (follows === undefined) {
    const message = `the mesh channel that goes with the GKE channel ${quote(releaseChannel)} is not known`;
    report.warning('not-checked', { message, fix: 'use automatic management, which needs no channel', subject: 'releaseChannel' });
  } else if (follows !== channel) {
    const message = `the mesh channel is ${channel}, but the cluster's GKE channel makes it ${follows}, and a cluster has one channel`;
    report.error('mesh-conflict', { message, fix: `use MeshChannel.${follows.toUpperCase()}`, subject: 'channel' });
  }
}
