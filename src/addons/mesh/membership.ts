import { GOOGLE_ZONE, googleProject } from '../../core/credentials/google-credentials';
import { makePlan, Plan, PlannedObject, Rendered } from '../../core/plan';
import { dnsLabel } from '../../core/props/names';
import { anyText, choice, Fields, isPlainObject, list, matching, noOptions, oneOf, required, struct } from '../../core/props/shape';
import { Report } from '../../core/report';
import { targetCluster } from '../../core/target-cluster';
import { waiverList } from '../../core/waivers';
import { cloudObject, cloudObjectName } from './config-connector';
import { featureObjectName, planFleet } from './fleet';
import { MESH_API, MESH_FEATURE } from './names';
import { checkPrerequisites } from './prerequisites';
import { ExistingMembershipOptions, GkeClusterSettings, MembershipOptions, MeshChannel, MeshFleetOptions, MeshMembershipAttributes, NewMembershipOptions } from './props';

/** A call of `register` or `registerExisting`. */
export interface Registration {
  readonly fleet: MeshFleetOptions;
  readonly id: string;
  readonly options: NewMembershipOptions | ExistingMembershipOptions;
  readonly existing: boolean;
  /** The options that name a project besides the fleet's. They decide which objects exist, so a host settles them before any value arrives. */
  readonly otherProjects: readonly ('clusterProject' | 'networkProject')[];
}

const REGION = /^[a-z]+(?:-[a-z]+)*\d+$/;
const management = choice('MeshManagement', { automatic: noOptions, manual: oneOf(Object.values(MeshChannel)) });
const membershipLocation = matching({ test: (text) => text === 'global' || REGION.test(text) }, '"global" or a region, such as "us-central1"; never a zone');

const commonFields: Fields<MembershipOptions> = {
  cluster: required(targetCluster),
  management,
  clusterProject: googleProject,
  networkProject: googleProject,
  clusterSettings: struct<GkeClusterSettings>({ workloadPool: anyText, nodePoolMetadataModes: list(anyText), releaseChannel: anyText, meshIdLabel: anyText }),
  waivers: waiverList,
};
const newShape = struct<NewMembershipOptions>({
  ...commonFields,
  clusterLocation: required(matching({ test: (text) => REGION.test(text) || GOOGLE_ZONE.test(text) }, 'a region or a zone, such as "us-central1"')),
  membershipId: dnsLabel,
  membershipLocation,
});
const existingShape = struct<ExistingMembershipOptions>({ ...commonFields, membershipId: required(dnsLabel), membershipLocation: required(membershipLocation) });
export const attributesShape = struct<MeshMembershipAttributes>({ cluster: required(targetCluster), fleetProject: required(googleProject), management });

export function registration(fleet: MeshFleetOptions, id: string, options: Registration['options'], existing: boolean): Registration {
  const differs = (key: 'clusterProject' | 'networkProject') => isPlainObject(options) && options[key] !== undefined && options[key] !== fleet?.project;
  return { fleet, id, options, existing, otherProjects: (['clusterProject', 'networkProject'] as const).filter(differs) };
}

export function attributesOf({ fleet, options }: Registration): MeshMembershipAttributes {
  return { cluster: options.cluster, fleetProject: fleet.project, management: options.management };
}

export function planMembership(call: Registration): Plan<{ membershipId: string }> {
  // The fleet reports its own faults.
  if (!planFleet(call.fleet).rendered) return { findings: [], waivers: [] };
  return makePlan(call.existing ? existingShape : newShape, call.options, (_, report) => render(call, report));
}

function render(call: Registration, report: Report): Rendered<{ membershipId: string }> {
  const { fleet: { project, existingFeature }, options, existing } = call;
  const { membershipId = call.id, membershipLocation: location = 'global' } = options;
  if (options.membershipId === undefined) dnsLabel(call.id, 'the id, which stands in for membershipId,', report);
  checkPrerequisites(call, report);

  const name = `${project}-${membershipId}`;
  const clusterPath = `projects/${options.clusterProject ?? project}/locations/${(options as NewMembershipOptions).clusterLocation}/clusters/${options.cluster.name}`;
  const membership = cloudObject('membership', 'gkehub', 'GKEHubMembership', name, {
    resourceID: membershipId,
    location,
    endpoint: { gkeCluster: { resourceRef: { external: `//container.googleapis.com/${clusterPath}` } } },
    authority: { issuer: `https://container.googleapis.com/v1/${clusterPath}` },
  }, { project });
  const featureMembership = cloudObject('feature-membership', 'gkehub', 'GKEHubFeatureMembership', name, {
    projectRef: { external: `projects/${project}` },
    location: 'global',
    featureRef: existingFeature ? { external: `projects/${project}/locations/global/features/${MESH_FEATURE}` } : { name: featureObjectName(project) },
    membershipRef: existing ? { external: `projects/${project}/locations/${location}/memberships/${membershipId}` } : { name: cloudObjectName(name) },
    membershipLocation: location,
    mesh: { management: options.management?._choice.kind === 'manual' ? 'MANAGEMENT_MANUAL' : 'MANAGEMENT_AUTOMATIC' },
  });
  const { hubAccess, meshAccess } = crossProjectObjects(call, name);
  const objects = [...hubAccess, ...(existing ? [] : [membership]), ...meshAccess, featureMembership];
  return { cluster: options.cluster, role: 'mesh membership', objects, outputs: { membershipId } };
}

/** Other clusters of the same projects rely on these too, so they outlive this one. */
function crossProjectObjects({ fleet, options, otherProjects, existing }: Registration, name: string): Record<'hubAccess' | 'meshAccess', PlannedObject[]> {
  const shared = { shared: true };
  const grant = (id: string, agent: string, role: string, project: string | undefined) => cloudObject(id, 'iam', 'IAMPolicyMember', `${name}-${id}`, {
    member: `serviceAccount:service-${fleet.projectNumber}@gcp-sa-${agent}.iam.gserviceaccount.com`,
    role: `roles/${role}.serviceAgent`,
    resourceRef: { apiVersion: 'resourcemanager.cnrm.cloud.google.com/v1beta1', kind: 'Project', external: `projects/${project}` },
  }, shared);
  const api = cloudObject('cluster-api', 'serviceusage', 'Service', `${name}-api`, { resourceID: MESH_API, projectRef: { external: options.clusterProject } }, shared);
  const hubAgent = [
    cloudObject('hub-agent', 'serviceusage', 'ServiceIdentity', `${name}-hub-agent`, { resourceID: 'gkehub.googleapis.com', projectRef: { external: fleet.project } }, shared),
    grant('hub-on-fleet', 'gkehub', 'gkehub', fleet.project),
    grant('hub-on-cluster', 'gkehub', 'gkehub', options.clusterProject),
  ];
  return {
    hubAccess: otherProjects.includes('clusterProject') ? [api, ...(existing ? [] : hubAgent)] : [],
    meshAccess: otherProjects.map((key) => grant(key === 'clusterProject' ? 'mesh-on-cluster' : 'mesh-on-network', 'servicemesh', 'anthosservicemesh', options[key])),
  };
}
