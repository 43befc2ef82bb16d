import { ApiClient } from '../api-client';
import { ControlPlane } from '../control-plane';
import { Manifest } from '../kubectl';
import { Loop } from '../loop';
import { configConnectorKinds } from '../stand-ins/config-connector';
import { Cloud } from './cloud';

const PATHS = configConnectorKinds.map(({ spec }) => `/apis/${spec.group}/v1beta1/${spec.names.plural}`);

/** Plays Config Connector: makes each object's call to the Cloud, and repeats one that is refused. */
export class ConfigConnector {
  private readonly ids = new Map<string, string>();
  private readonly api: ApiClient;
  private readonly loop = new Loop(() => this.reconcile());

  public constructor(plane: ControlPlane, private readonly cloud: Cloud) {
    this.api = new ApiClient(plane);
  }

  public stop(): Promise<void> {
    return this.loop.stop();
  }

  private async reconcile(): Promise<void> {
    for (const object of (await Promise.all(PATHS.map((path) => this.api.list(path)))).flat()) {
      const key = `${object.kind}/${object.metadata.name}`;
      try {
        if (!this.ids.has(key)) this.ids.set(key, this.cloud.create(...this.callFor(object)).id);
      } catch {
        // What it needs may be there on the next round.
      }
    }
  }

  private callFor({ kind, metadata, spec }: Manifest): [kind: string, inputs: object] {
    const projectName = (spec.projectRef ?? spec.resourceRef)?.external ?? metadata.annotations['cnrm.cloud.google.com/project-id'];
    const project = projectName.replace('projects/', '');
    const name = spec.resourceID ?? metadata.name;
    switch (kind) {
      case 'IAMPolicyMember':
        return ['IAMMember', { project, role: spec.role, member: spec.member }];
      case 'GKEHubFeature':
        return ['Feature', { project, name, location: spec.location }];
      case 'GKEHubMembership': {
        const endpoint = { gkeCluster: { resourceLink: spec.endpoint.gkeCluster.resourceRef.external } };
        return ['Membership', { project, membershipId: name, location: spec.location, endpoint, authority: spec.authority }];
      }
      case 'GKEHubFeatureMembership': {
        const feature = this.resolve('GKEHubFeature', spec.featureRef).name;
        const { location: membershipLocation, name: membership } = this.resolve('GKEHubMembership', spec.membershipRef);
        return ['FeatureMembership', { project, location: spec.location, feature, membership, membershipLocation, mesh: spec.mesh }];
      }
      default:
        return [kind, { project, service: name }];
    }
  }

  private resolve(kind: string, reference: Manifest): { location: string; name: string } {
    const [, , , location, , name] = (reference.external ?? this.ids.get(`${kind}/${reference.name}`)).split('/');
    return { location, name };
  }
}
