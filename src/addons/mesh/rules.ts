import { Bundle } from '../../core/kube/bundle';
import { describeObject, groupOf, KubeObject, locate, namespaceOf, Path, textAt, valueAt } from '../../core/kube/object';
import { hasPlaceholder } from '../../core/placeholder';
import { Report } from '../../core/report';
import { RuleId } from '../../core/rules';
import { listOf, quote } from '../../core/wording';
import { MESH_FEATURE, MESH_GROUP, MESH_NAMESPACE, revisionName } from './names';
import { MeshChannel } from './props';

const CHANNELS: string[] = Object.values(MeshChannel);
const MODES = ['MANAGEMENT_AUTOMATIC', 'MANAGEMENT_MANUAL', 'MANAGEMENT_UNSPECIFIED', 'MANAGEMENT_NOT_INSTALLED'];

export function revisionsIn(bundle: Bundle): KubeObject[] {
  return bundle.ofKind('ControlPlaneRevision').filter((object) => groupOf(object) === MESH_GROUP);
}

export function meshFeatureMemberships(bundle: Bundle): KubeObject[] {
  return bundle.ofKind('GKEHubFeatureMembership').filter((object) => valueAt(object, 'spec', 'mesh') !== undefined);
}

export function checkMeshObjects(bundle: Bundle, report: Report): void {
  const [revisions, memberships] = [revisionsIn(bundle), meshFeatureMemberships(bundle)];
  for (const revision of revisions) checkRevision(revision, report.about(locate(revision)));
  for (const membership of memberships) checkFeatureMembership(membership, bundle, report.about(locate(membership)));
  for (const feature of bundle.ofKind('GKEHubFeature')) {
    if ((textAt(feature, 'spec', 'resourceID') ?? textAt(feature, 'metadata', 'name')) !== MESH_FEATURE) continue;
    expectField(feature, ['spec', 'location'], ['global'], 'mesh-location', report.about(locate(feature)));
  }
  if (revisions.length === 0) return;
  // With several memberships, the revisions may be for different clusters.
  const all = memberships.length > 0 || !bundle.whole ? memberships : meshFeatureMemberships(bundle.whole);
  if (all.length > 1) return;

  const channels = [...new Set(revisions.map((revision) => textAt(revision, 'spec', 'channel') ?? ''))].filter((channel) => CHANNELS.includes(channel));
  if (channels.length > 1) {
    const message = `there are revisions for the channels ${listOf(channels)}, and a cluster has one`;
    report.about(locate(revisions[1], 'spec', 'channel')).error('mesh-conflict', { message, fix: 'keep one revision', subject: 'channel' });
  }
  if (textAt(all[0], 'spec', 'mesh', 'management') === 'MANAGEMENT_AUTOMATIC') {
    report.about(locate(revisions[0])).error('mesh-conflict', {
      message: `${describeObject(revisions[0])} is written by hand, but with MANAGEMENT_AUTOMATIC Google writes the revision`,
      fix: 'remove the revision, or use manual management',
      subject: 'management',
    });
  }
}

function checkRevision(revision: KubeObject, report: Report): void {
  report.warning('mesh-legacy', {
    message: 'a ControlPlaneRevision written by hand is the legacy path: whether a new fleet still provisions it is unknown, and Google does not support moving from it to automatic management',
    fix: 'use automatic management for a new cluster',
  });
  const channel = textAt(revision, 'spec', 'channel') ?? '';
  expectField(revision, ['spec', 'channel'], CHANNELS, 'mesh-revision', report);
  if (valueAt(revision, 'spec', 'type') !== undefined) expectField(revision, ['spec', 'type'], ['managed_service'], 'mesh-revision', report);
  if (CHANNELS.includes(channel)) expectField(revision, ['metadata', 'name'], [revisionName(channel)], 'mesh-revision', report);
  if (namespaceOf(revision) !== undefined) expectField(revision, ['metadata', 'namespace'], [MESH_NAMESPACE], 'mesh-revision', report);

  const cniLabel = ['metadata', 'labels', `${MESH_GROUP}/managed-cni-enabled`];
  if ((valueAt(revision, ...cniLabel) ?? 'true') !== 'true') {
    const message = 'managed CNI is turned off, which the TRAFFIC_DIRECTOR implementation refuses';
    report.warning('mesh-revision', { message, fix: 'set the label to "true"', subject: 'managed-cni-enabled', at: locate(revision, ...cniLabel) });
  }
}

function checkFeatureMembership(object: KubeObject, bundle: Bundle, report: Report): void {
  if (valueAt(object, 'spec', 'mesh', 'management') !== undefined) expectField(object, ['spec', 'mesh', 'management'], MODES, 'mesh-conflict', report);
  expectField(object, ['spec', 'location'], ['global'], 'mesh-location', report);
  const membership = bundle.named('GKEHubMembership', textAt(object, 'spec', 'membershipRef', 'name'), namespaceOf(object));
  const location = textAt(membership, 'spec', 'location') ?? /\/locations\/([^/]+)\//.exec(textAt(object, 'spec', 'membershipRef', 'external') ?? '')?.[1];
  if (location !== undefined && valueAt(object, 'spec', 'membershipLocation') !== undefined) {
    expectField(object, ['spec', 'membershipLocation'], [location], 'mesh-location', report);
  }
}

/** Google notices these only later, and then stalls. */
function expectField(object: KubeObject, path: Path, allowed: readonly string[], rule: RuleId, report: Report): void {
  const value = valueAt(object, ...path);
  if (allowed.includes(String(value)) || hasPlaceholder(`${value} ${allowed.join()}`) || typeof value === 'object') return;
  report.error(rule, {
    message: `${describeObject(object)} has ${value === undefined ? `no ${path.join('.')}` : `${path.join('.')} ${quote(String(value))}`}, and the mesh does not provision with that`,
    fix: `set it to ${listOf(allowed, 'or')}`,
    subject: String(path.at(-1)),
    at: locate(object, ...path),
  });
}
