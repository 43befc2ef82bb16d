import { ApiClient } from '../api-client';
import { ControlPlane } from '../control-plane';
import { Manifest } from '../kubectl';
import { Loop } from '../loop';
import { controlPlaneRevision } from '../stand-ins/control-plane-revision';
import { Cloud } from './cloud';

/** Longer than the 63 s for which Pulumi's Kubernetes provider retries an unknown kind. */
export const LATE_MS = 75_000;
const PROVISIONING_MS = 5_000;

const API_VERSION = 'mesh.cloud.google.com/v1beta1';
const REVISIONS = `/apis/${API_VERSION}/namespaces/istio-system/controlplanerevisions`;
const NAMES: Record<string, string> = { regular: 'asm-managed', rapid: 'asm-managed-rapid', stable: 'asm-managed-stable' };

const NAMESPACE = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'istio-system' } };
const GOOGLES_REVISION = {
  apiVersion: API_VERSION,
  kind: 'ControlPlaneRevision',
  metadata: { name: NAMES.regular, namespace: 'istio-system', labels: { 'app.kubernetes.io/created-by': 'mesh.googleapis.com' } },
  spec: { type: 'managed_service', channel: 'regular' },
};

/** Plays what Google does inside a cluster once it has a feature membership. */
export class MeshController {
  /** When it set Reconciled. */
  public reconciledAt?: number;
  private installed = false;
  private readonly api: ApiClient;
  private readonly loop = new Loop(() => (this.installed ? this.provision() : this.installWhenDue()));

  public constructor(private readonly plane: ControlPlane, private readonly cloud: Cloud, public definitionDelayMs: number) {
    this.api = new ApiClient(plane);
  }

  public stop(): Promise<void> {
    return this.loop.stop();
  }

  private async installWhenDue(): Promise<void> {
    const membership = this.cloud.resources.find(({ kind }) => kind === 'FeatureMembership');
    if (!membership || Date.now() < membership.createdAt + this.definitionDelayMs) return;
    await this.plane.kubectl.apply([controlPlaneRevision]);
    if (membership.inputs.mesh.management === 'MANAGEMENT_AUTOMATIC') {
      await this.plane.eventually(() => this.plane.kubectl.apply([NAMESPACE, GOOGLES_REVISION]));
    }
    this.installed = true;
  }

  private async provision(): Promise<void> {
    for (const { metadata } of (await this.api.list(REVISIONS)).filter(isDue)) {
      this.reconciledAt = Date.now();
      await this.api.setStatus(`${REVISIONS}/${metadata.name}`, { conditions: [{ type: 'Reconciled', status: 'True', reason: 'Provisioned' }] });
    }
  }
}

/** Google stalls on a revision whose name is not its channel's. */
function isDue({ metadata, spec, status }: Manifest): boolean {
  const sound = spec.type === 'managed_service' && metadata.name === NAMES[spec.channel];
  return sound && !status && Date.now() >= Date.parse(metadata.creationTimestamp) + PROVISIONING_MS;
}
