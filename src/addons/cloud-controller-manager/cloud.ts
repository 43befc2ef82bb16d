import { CloudPermissions } from '../../core/credentials/cloud-permissions';
import { CommandLine } from '../../core/flags/command-line';
import { FlagValues } from '../../core/flags/flag-layers';
import { PodParts } from '../../core/kube/pod-parts';
import { Permission } from '../../core/kube/rbac';
import { Shape } from '../../core/props/shape';
import { Report } from '../../core/report';
import { NetworkAbilities } from './pod-network';

export interface CloudContext {
  readonly clusterName: string;
  readonly namespace: string;
  readonly release: string;
  readonly writesRoutes: boolean;
  readonly report: Report;
}

export interface CloudSetup {
  readonly config: string;
  readonly parts?: PodParts;
  /** Permissions that only the configuration reveals. */
  readonly permissions?: readonly Permission[];
  readonly cloudActions?: readonly string[];
}

/** Everything that one cloud's controller does differently. */
export interface CloudDefinition<Options> {
  readonly shape: Shape;
  readonly configFile: string;
  readonly network: NetworkAbilities;
  /** What a configuration file that we cannot read may call for. */
  readonly unseenConfigPermissions?: readonly Permission[];
  setUp(options: Options, context: CloudContext): CloudSetup;
  defaultFlags?(clusterName: string, allocates: boolean): FlagValues;
  permissions?(line: CommandLine, release: string): Permission[];
  cloudPermissions(writesRoutes: boolean): CloudPermissions;
}
