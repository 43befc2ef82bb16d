import { Manifest } from '../kubectl';

/** The fleet's project, and that of resources that name none. */
export const PROJECT = 'demo';
export const PROJECT_NUMBER = '123456789012';

const COMPUTE = 'https://www.googleapis.com/compute/v1';

export interface Description {
  readonly id: string;
  /** What Google adds to the inputs. */
  readonly outputs?: object;
  /** The ids of what must exist before it, and outlast it. */
  readonly needs?: string[];
}

const meshApi = (project: string) => `${project}/mesh.googleapis.com`;
const agent = (service: string) => `serviceAccount:service-${PROJECT_NUMBER}@gcp-sa-${service}.iam.gserviceaccount.com`;
const grant = (project: string, role: string, member: string) => `${project}/${role}/${member}`;
const hubIdentity = (project: string) => `projects/${project}/services/gkehub.googleapis.com`;

function crossProjectNeeds(fleet: string, clusterProject: string): string[] {
  if (fleet === clusterProject) return [];
  return [fleet, clusterProject].map((project) => grant(project, 'roles/gkehub.serviceAgent', agent('gkehub')));
}

function computeResource(id: string, outputs = {}): Description {
  return { id, outputs: { selfLink: `${COMPUTE}/${id}`, selfLinkUnique: `${COMPUTE}/${id}?uniqueId=1`, ...outputs } };
}

function groupManager(scope: string, name: string): Description {
  return computeResource(`${scope}/instanceGroupManagers/${name}`, { instanceGroup: `${COMPUTE}/${scope}/instanceGroups/${name}` });
}

/** By the name of the class in @pulumi/gcp, from that class's arguments. */
export const RESOURCES: Record<string, (inputs: Manifest) => Description> = {
  InstanceTemplate: ({ project, name }) => computeResource(`projects/${project}/global/instanceTemplates/${name}`),
  InstanceGroupManager: ({ project, zone, name }) => groupManager(`projects/${project}/zones/${zone}`, name),
  RegionInstanceGroupManager: ({ project, region, name }) => groupManager(`projects/${project}/regions/${region}`, name),
  Cluster: ({ project, location, name }) => ({ id: `projects/${project}/locations/${location}/clusters/${name}` }),
  Service: ({ project, service }) => ({ id: `${project}/${service}` }),

  ServiceIdentity({ project, service }) {
    const member = agent(service.split('.')[0]);
    return { id: `projects/${project}/services/${service}`, outputs: { member, email: member.split(':')[1] } };
  },

  IAMMember: ({ project, role, member }) => ({
    id: grant(project, role, member),
    needs: member === agent('gkehub') ? [hubIdentity(PROJECT)] : [meshApi(PROJECT)],
  }),

  Membership({ project, location = 'global', membershipId, endpoint, authority }) {
    const cluster = endpoint.gkeCluster.resourceLink.replace('//container.googleapis.com/', '');
    if (authority?.issuer !== `https://container.googleapis.com/v1/${cluster}`) throw new Error(`${authority?.issuer} is not the issuer of ${cluster}`);
    const id = `projects/${project}/locations/${location}/memberships/${membershipId}`;
    return { id, outputs: { name: id, location }, needs: [meshApi(project), cluster, ...crossProjectNeeds(project, cluster.split('/')[1])] };
  },

  Feature: ({ project, location, name }) => ({ id: `projects/${project}/locations/${location}/features/${name}`, needs: [meshApi(project)] }),

  FeatureMembership({ project, location, feature, membership, membershipLocation = 'global' }) {
    const featureId = `projects/${project}/locations/${location}/features/${feature}`;
    return {
      id: `${featureId}/membershipId/${membership}`,
      needs: [featureId, `projects/${project}/locations/${membershipLocation}/memberships/${membership}`],
    };
  },
};
