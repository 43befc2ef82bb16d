import * as pulumi from '@pulumi/pulumi';
import { MESH_FEATURE } from '../addons/mesh/names';
import { prerequisites } from './children';
import { requirePackage } from './packages';
import { StagedPlan } from './staged-plan';

type Gcp = typeof import('@pulumi/gcp');
/** Reads a field of the object, or with `outputs` first, one of the plan's outputs. */
type Text = (...path: string[]) => pulumi.Output<string>;
type Create = (gcp: Gcp, name: string, field: Text, opts: pulumi.CustomResourceOptions) => pulumi.CustomResource;

const projectId = (reference: pulumi.Output<string>) => reference.apply((text) => text.replace(/^projects\//, ''));

/** The `@pulumi/gcp` resource for each kind of Config Connector object that the mesh renders. */
const RESOURCES: Readonly<Record<string, Create>> = {
  Service: (gcp, name, field, opts) =>
    new gcp.projects.Service(name, { project: field('spec', 'projectRef', 'external'), service: field('spec', 'resourceID'), disableOnDestroy: false }, opts),
  ServiceIdentity: (gcp, name, field, opts) =>
    new gcp.projects.ServiceIdentity(name, { project: field('spec', 'projectRef', 'external'), service: field('spec', 'resourceID') }, opts),
  IAMPolicyMember: (gcp, name, field, opts) =>
    new gcp.projects.IAMMember(name, { project: projectId(field('spec', 'resourceRef', 'external')), role: field('spec', 'role'), member: field('spec', 'member') }, opts),
  GKEHubFeature: (gcp, name, field, opts) =>
    new gcp.gkehub.Feature(name, { project: projectId(field('spec', 'projectRef', 'external')), name: field('spec', 'resourceID'), location: field('spec', 'location') }, opts),
  GKEHubMembership: (gcp, name, field, opts) => new gcp.gkehub.Membership(name, {
    project: field('metadata', 'annotations', 'cnrm.cloud.google.com/project-id'),
    membershipId: field('spec', 'resourceID'),
    location: field('spec', 'location'),
    endpoint: { gkeCluster: { resourceLink: field('spec', 'endpoint', 'gkeCluster', 'resourceRef', 'external') } },
    authority: { issuer: field('spec', 'authority', 'issuer') },
  }, opts),
  GKEHubFeatureMembership: (gcp, name, field, opts) => new gcp.gkehub.FeatureMembership(name, {
    project: projectId(field('spec', 'projectRef', 'external')),
    location: field('spec', 'location'),
    feature: MESH_FEATURE,
    membership: field('outputs', 'membershipId'),
    membershipLocation: field('spec', 'membershipLocation'),
    mesh: { management: field('spec', 'mesh', 'management') },
  }, opts),
};

/** Creates the plan's fleet resources as children of `parent`, each after the one before it. */
export function createGoogleResources<Args, Outputs>(
  parent: pulumi.ComponentResource,
  name: string,
  staged: StagedPlan<Args, Outputs>,
  opts: pulumi.ComponentResourceOptions | undefined,
  after: readonly pulumi.Resource[],
): Map<string, pulumi.CustomResource> {
  const gcp = requirePackage('@pulumi/gcp', 'MeshFleet') as Gcp;
  const children = new Map<string, pulumi.CustomResource>();
  staged.rendered.objects.forEach(({ id, object, shared }, index) => {
    const field: Text = (...path) => pulumi.output(staged.lift<string>(...(path[0] === 'outputs' ? [] : ['objects', index, 'object']), ...path));
    const options = { parent, retainOnDelete: shared, dependsOn: prerequisites(staged, opts, [...after, ...children.values()]) };
    children.set(id, RESOURCES[String(object.kind)](gcp, `${name}-${id}`, field, options));
  });
  return children;
}
