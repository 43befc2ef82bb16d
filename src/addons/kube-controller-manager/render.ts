import { kopsTable } from '../../catalog/kops-table';
import { factsFor, readEntries } from '../../catalog/probed-files';
import { commandLineObject } from '../../core/flags/command-line-object';
import { containerArguments, readBack } from '../../core/flags/flag-layers';
import { kopsFields } from '../../core/flags/kops-fields';
import { releaseOfImage, splitImage } from '../../core/image-reference';
import { KubeObject, withoutUnset } from '../../core/kube/object';
import { makePlan, Plan, Rendered } from '../../core/plan';
import { componentFields } from '../../core/props/addon-shapes';
import { boolean, duration, integer, list, matching, record, struct, text } from '../../core/props/shape';
import { Report, RuleFinding } from '../../core/report';
import { isUpstreamNumbering, releaseOfTag } from '../../core/version';
import { controllerManagerFlags } from './flag-choice';
import { extraArgsList } from './forms';
import { profileShape } from './profile';
import { stigIdsMet } from './profiles/hardened';
import { CertificateOptions, ExtraArg, KubeControllerManagerProps, LeaderElectionOptions } from './props';
import { BINARY, nodeFileFlags, podImage, staticPod } from './static-pod';

export interface KubeControllerManagerOutputs {
  readonly args: string[];
  readonly extraArgs: ExtraArg[];
  readonly stigIds: Record<string, string>;
  readonly kopsFragment: KubeObject;
  readonly staticPod: KubeObject;
  /** What stands in the way of one form, for whoever asks for it. */
  readonly kopsFindings: readonly RuleFinding[];
  readonly staticPodFindings: readonly RuleFinding[];
}

const path = matching(/^\/[^\p{Cc}]+$/u, 'an absolute path');
const item = matching(/^[^,\p{Cc}]+$/u, 'one item, without a comma');

const shape = struct<KubeControllerManagerProps>({
  ...componentFields,
  profile: profileShape,
  featureGates: record(boolean, matching(/^[\w:.-]+$/, 'the name of a feature gate')),
  clusterName: text,
  podCidrs: list(item, 1),
  serviceCidrs: list(item, 1),
  allocateNodeCidrs: boolean,
  nodeCidrMaskSizeIpv4: integer(1, 32),
  nodeCidrMaskSizeIpv6: integer(1, 128),
  cloudProvider: text,
  configureCloudRoutes: boolean,
  controllers: list(item, 1),
  leaderElection: struct<LeaderElectionOptions>({ enabled: boolean, leaseDuration: duration, renewDeadline: duration, retryPeriod: duration }),
  certificates: struct<CertificateOptions>({ rootCaFile: path, signingCertFile: path, signingKeyFile: path, signingDuration: duration, serviceAccountKeyFile: path }),
  nodeMonitorPeriod: duration,
  nodeMonitorGracePeriod: duration,
  nodeStartupGracePeriod: duration,
  terminatedPodGcThreshold: integer(0),
  concurrentGcSyncs: integer(1),
});

export function planKubeControllerManager(props: KubeControllerManagerProps): Plan<KubeControllerManagerOutputs> {
  const plan = makePlan(shape, props, render);
  const judged = plan.rendered?.objects[0].object;
  return plan.rendered && judged?.kind === 'Pod' ? { ...plan, rendered: { ...plan.rendered, outputs: { ...plan.rendered.outputs, staticPod: judged } } } : plan;
}

/** A private build may have version numbers of its own, which say nothing about Kubernetes. */
function taggedRelease(image = ''): string | undefined {
  const release = releaseOfImage(splitImage(image));
  return release !== undefined && isUpstreamNumbering(BINARY, release) ? release : undefined;
}

function render(props: KubeControllerManagerProps, report: Report): Rendered<KubeControllerManagerOutputs> {
  const { cluster } = props;
  const release = releaseOfTag(props.version ?? '') ?? taggedRelease(props.image) ?? cluster._version.release;
  const facts = factsFor(BINARY, release, readEntries(cluster._props.catalogFiles, report));
  const chosen = controllerManagerFlags(props, release, facts, report);
  const args = containerArguments(chosen, { props, facts }, report);

  // The pod and its image matter only to those who use it, and most people use the flags alone.
  const podIsCustomised = props.image !== undefined || props.version !== undefined || props.patches !== undefined;
  const podReport = podIsCustomised ? report : new Report();
  const nodeFiles = Object.entries(nodeFileFlags([...chosen.keys()])).filter(([name]) => !chosen.has(name)).map(([name, value]) => `--${name}=${value}`);
  const podArgs = [...args, ...nodeFiles];
  const pod = staticPod(props, podImage(props, release, podReport), podArgs, readBack(podArgs, { props, facts }));

  const kopsReport = new Report();
  const line = readBack(args, { props, facts });
  return {
    cluster,
    objects: [{ id: 'static-pod', judgedOnly: true, object: podIsCustomised ? pod : commandLineObject(BINARY, args) }],
    outputs: {
      args,
      extraArgs: extraArgsList(args),
      stigIds: stigIdsMet((flag) => line.last(flag)?.value),
      kopsFragment: kopsFields(chosen, kopsTable(BINARY), kopsReport),
      staticPod: withoutUnset(pod),
      kopsFindings: kopsReport.findings,
      staticPodFindings: podIsCustomised ? [] : podReport.findings,
    },
  };
}
