import { googleProject } from '../../core/credentials/google-credentials';
import { makePlan, Plan } from '../../core/plan';
import { boolean, Fields, matching, required, struct } from '../../core/props/shape';
import { Report, RuleFinding } from '../../core/report';
import { waiverList } from '../../core/waivers';
import { cloudObject, cloudObjectName } from './config-connector';
import { MESH_API, MESH_FEATURE } from './names';
import { MeshFleetOptions } from './props';

export interface FleetOutputs {
  readonly meshIdLabel?: string;
}

export const fleetFields: Fields<MeshFleetOptions> = {
  project: required(googleProject),
  projectNumber: matching(/^\d+$/, 'a project number, as a string of digits'),
  existingFeature: boolean,
  waivers: waiverList,
};

export function planFleet(options: MeshFleetOptions): Plan<FleetOutputs> {
  return makePlan(struct(fleetFields), options, ({ project, projectNumber, existingFeature }) => ({
    objects: existingFeature ? [] : [
      cloudObject('api', 'serviceusage', 'Service', `${project}-mesh-api`, { resourceID: MESH_API, projectRef: { external: project } }, { shared: true }),
      cloudObject('feature', 'gkehub', 'GKEHubFeature', featureObjectName(project), {
        resourceID: MESH_FEATURE, location: 'global', projectRef: { external: `projects/${project}` },
      }, { shared: true }),
    ],
    outputs: { meshIdLabel: projectNumber === undefined ? undefined : meshIdLabel(projectNumber) },
  }));
}

export function featureObjectName(project: string): string {
  return cloudObjectName(`${project}-${MESH_FEATURE}`);
}

export function meshIdLabel(projectNumber: string): string {
  return `proj-${projectNumber}`;
}

export const NO_PROJECT_NUMBER = "the mesh_id label is made of the fleet project's number. Fix: give projectNumber.";

/** Notes the fleet among those of one program, and refuses a second owner of its feature. */
export function claimFeature(options: MeshFleetOptions, owned: Set<unknown>): RuleFinding[] {
  const report = new Report();
  if (!options.existingFeature && owned.has(options.project)) {
    report.error('mesh-conflict', {
      message: 'another MeshFleet writes the mesh feature of this project, and a fleet has only one',
      fix: 'register every cluster with one MeshFleet, or set existingFeature on this one',
    });
  }
  if (!options.existingFeature) owned.add(options.project);
  return report.findings;
}
