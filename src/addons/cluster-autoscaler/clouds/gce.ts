import { prefixed } from '../../../core/credentials/cloud-permissions';
import { GOOGLE_PROJECT, GOOGLE_ZONE, googlePodParts, googleProject, googleZone } from '../../../core/credentials/google-credentials';
import { SecretKeyRef, secretKey } from '../../../core/credentials/secret-key';
import { parseGoDecimal } from '../../../core/flags/go-values';
import { toIni } from '../../../core/ini';
import { hasPlaceholder } from '../../../core/placeholder';
import { boolean, Choice, choice, list, matching, required, struct, text } from '../../../core/props/shape';
import { within } from '../../../core/version';
import { CloudContext, CloudDefinition, discoveryPairs, Fault, StaticGroup } from '../cloud';
import { kopsGceGroupName, shareOf } from '../kops-names';
import { kopsFields, KopsNodeGroupOptions, NamedNodeGroupOptions, NodeGroupSize, sizeFields } from '../node-group';
import { patternProblem } from '../patterns';

/** A zonal managed instance group. */
export interface GceNodeGroupOptions extends NamedNodeGroupOptions {
  /** Its zone. */
  readonly zone: string;
  /**
   * Its project.
   * @default - the provider's
   */
  readonly project?: string;
}

/** A zonal managed instance group, by its URL. */
export interface GceNodeGroupUrlOptions extends NodeGroupSize {
  /** The group's URL or id, or its manager's. */
  readonly url: string;
}

/** A kops InstanceGroup on GCE. Its sizes are totals, which are split over the zones as kops splits them. */
export interface GceKopsNodeGroupOptions extends KopsNodeGroupOptions {
  /** Its zones, and those of its subnets. */
  readonly zones: string[];
}

/** A node group on GCE. */
export class GceNodeGroup {
  /** By project, zone and name. */
  public static fromName(options: GceNodeGroupOptions): GceNodeGroup {
    return new GceNodeGroup({ family: 'GceNodeGroup', kind: 'fromName', options });
  }

  /** By URL, which is rewritten in the one form that every release takes. */
  public static fromUrl(options: GceNodeGroupUrlOptions): GceNodeGroup {
    return new GceNodeGroup({ family: 'GceNodeGroup', kind: 'fromUrl', options });
  }

  /** The groups that kops makes for an instance group, one a zone. */
  public static fromKops(options: GceKopsNodeGroupOptions): GceNodeGroup {
    return new GceNodeGroup({ family: 'GceNodeGroup', kind: 'fromKops', options });
  }

  /** @internal */
  public readonly _choice: Choice<'fromName', GceNodeGroupOptions> | Choice<'fromUrl', GceNodeGroupUrlOptions> | Choice<'fromKops', GceKopsNodeGroupOptions>;

  private constructor(made: GceNodeGroup['_choice']) {
    this._choice = made;
  }
}

/** Finds managed instance groups in the autoscaler's location. The sizes hold for each one. */
export interface GceAutoDiscovery extends NodeGroupSize {
  /** What their names start with; at least one more character must follow. */
  readonly namePrefix: string;
}

/** The autoscaler on GCE. */
export interface GceAutoscalerOptions {
  /** The project. */
  readonly project: string;
  /**
   * The zone that discovery searches, or with `regional` the region.
   * @default - asked of the instance's metadata
   */
  readonly location?: string;
  /**
   * Discover groups in every zone of the region.
   * @default false
   */
  readonly regional?: boolean;
  /**
   * Groups to scale.
   * @default - only those that are discovered
   */
  readonly nodeGroups?: GceNodeGroup[];
  /**
   * Groups to discover.
   * @default - none
   */
  readonly autoDiscovery?: GceAutoDiscovery[];
  /**
   * A service account key, or a workload identity federation configuration.
   * @default - the instance's service account, or GKE's workload identity
   */
  readonly credentialsFile?: SecretKeyRef;
}

const NAME = /^[a-z](?:[-a-z0-9]{0,61}[a-z0-9])?$/;
const ANY_FORM = /^(?:https:\/\/.*\/)?projects\/([^/]+)\/zones\/([^/]+)\/instanceGroup(?:Manager)?s\/([^/]+)$/;
const ACCEPTED = /^https:\/\/.*\/projects\/([^/]*)\/zones\/([^/]*)\/instanceGroups\/([^/]*)(\/.*)?$/;
const URL_FIX = 'write MIN:MAX:https://www.googleapis.com/compute/v1/projects/PROJECT/zones/ZONE/instanceGroups/NAME, or let GceNodeGroup derive it';
const groupName = matching(NAME, 'an instance group name of up to 63 lower-case letters, digits and hyphens');

export const gce: CloudDefinition<GceAutoscalerOptions> = {
  shape: struct<GceAutoscalerOptions>({
    project: required(googleProject),
    location: text,
    regional: boolean,
    nodeGroups: list(choice('GceNodeGroup', {
      fromName: struct<GceNodeGroupOptions>({ ...sizeFields, name: required(groupName), zone: required(googleZone), project: googleProject }),
      fromUrl: struct<GceNodeGroupUrlOptions>({
        ...sizeFields,
        url: required(matching(ANY_FORM, 'the URL of a zonal group, ending in "projects/PROJECT/zones/ZONE/instanceGroups/NAME"')),
      }),
      fromKops: struct<GceKopsNodeGroupOptions>({ ...kopsFields, zones: required(list(googleZone, 1)) }),
    })),
    autoDiscovery: list(struct<GceAutoDiscovery>({
      ...sizeFields,
      namePrefix: required(matching(/^[a-z][-a-z0-9]*$/, 'the start of an instance group name: lower-case letters, digits and hyphens')),
    })),
    credentialsFile: secretKey,
  }),

  setUp({ project, location, regional, nodeGroups = [], autoDiscovery = [], credentialsFile }, context) {
    if (location !== undefined && !hasPlaceholder(location) && GOOGLE_ZONE.test(location) === (regional ?? false)) {
      const message = `cloudProvider.location is ${location}, but ${regional ? 'regional needs a region' : 'without regional it must be a zone'}`;
      context.report.error('prop-conflict', { message, fix: 'give a zone alone, or a region with regional: true' });
    }
    return {
      groups: nodeGroups.flatMap((group) => staticGroups(group, project, context)),
      discovery: autoDiscovery.map(({ namePrefix, minSize, maxSize }) => `mig:namePrefix=${namePrefix},min=${minSize},max=${maxSize}`),
      flags: { regional },
      config: toIni([{ name: 'global', values: { 'project-id': project, 'local-zone': location } }]),
      parts: googlePodParts(credentialsFile),
    };
  },

  idPattern: (name) => `/${name}$`,

  groupFault(id, release): Fault | undefined {
    const [, project, zone, name, trailing] = ACCEPTED.exec(id) ?? [];
    if (name === undefined) {
      const why = id.includes('/instanceGroupManagers/') ? 'names the manager, not the group' : id.includes('/regions/') ? 'names a regional group' : 'is not an instance group URL';
      return { why: `${why}, and on GCE the autoscaler exits on that`, fix: URL_FIX };
    }
    if (!within(release, '1.29') && !id.includes('googleapis.com/compute/v1/projects/')) return { why: 'is not under googleapis.com/compute/v1, as releases before 1.29 require', fix: URL_FIX };
    if (trailing !== undefined && !within(release, '1.29', '1.31')) return { why: 'goes on after the name of the group', fix: URL_FIX };
    const wrong = [!GOOGLE_PROJECT.test(project) && 'project', !GOOGLE_ZONE.test(zone) && 'zone', !NAME.test(name) && 'group'].find(Boolean);
    return wrong ? { why: `has a ${wrong} name that cannot exist on GCE, so the autoscaler exits when it lists the group`, fix: URL_FIX } : undefined;
  },

  discoveryFault(spec) {
    const fix = 'write mig:namePrefix=PREFIX,min=MIN,max=MAX';
    const pairs = discoveryPairs(spec, 'mig');
    if (!pairs || pairs.some(([key]) => !['namePrefix', 'min', 'max'].includes(key))) return { why: 'is not in the form that GCE takes', fix };
    const { namePrefix = '', min = '0', max = '0' } = Object.fromEntries(pairs);
    const [least, most] = [parseGoDecimal(min), parseGoDecimal(max)];
    if (namePrefix === '' || patternProblem(namePrefix)) return { why: 'needs a namePrefix that is a valid pattern', fix };
    return least === undefined || most === undefined || most < 1 || least > most ? { why: 'needs a max of at least 1, and not below min', fix } : undefined;
  },

  cloudPermissions: () => ({
    actions: prefixed('compute.', `
      diskTypes.list instanceGroupManagers.get instanceGroupManagers.list instanceGroupManagers.update instanceGroups.list instanceTemplates.get
      instances.list machineTypes.get machineTypes.list regions.get reservations.list zoneOperations.get zones.list`),
    roles: ['roles/compute.instanceAdmin.v1'],
  }),
};

function staticGroups({ _choice: made }: GceNodeGroup, project: string, { clusterName, report }: CloudContext): StaticGroup[] {
  const { minSize, maxSize } = made.options;
  if (made.kind === 'fromName') return [{ minSize, maxSize, ...named(made.options.project ?? project, made.options.zone, made.options.name) }];
  if (made.kind === 'fromUrl') {
    const { url } = made.options;
    const parts = ANY_FORM.exec(url);
    return [{ minSize, maxSize, ...(parts ? named(parts[1], parts[2], parts[3]) : { id: url, name: url }) }];
  }
  if (minSize > maxSize) {
    report.error('node-group-invalid', { message: `node group ${made.options.name} has minSize ${minSize} above maxSize ${maxSize}`, fix: 'swap them', subject: 'nodes' });
    return [];
  }
  const zones = [...new Set(made.options.zones)].sort();
  return zones
    .map((zone, index) => ({
      minSize: shareOf(minSize, zones.length, index),
      maxSize: shareOf(maxSize, zones.length, index),
      alias: made.options.name,
      ...named(project, zone, kopsGceGroupName(made.options.name, clusterName, zone)),
    }))
    .filter((group) => group.maxSize > 0 || zones.length === 1);
}

function named(project: string, zone: string, name: string): { id: string; name: string } {
  return { name, id: `https://www.googleapis.com/compute/v1/projects/${project}/zones/${zone}/instanceGroups/${name}` };
}
