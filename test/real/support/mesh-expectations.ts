import { GoogleCluster } from './google-cluster';

const GATE_ACCOUNT = 'system:serviceaccount:mesh-gate:mesh-gate';
const STEPS = ['--for=create', '--for=condition=Established', '--for=create', '--for=condition=Reconciled'];

export const MISSING_KIND = 'no matches for kind "ControlPlaneRevision"';

/** Expects one reconciled revision, and that each of the gate's commands passed at its first try. */
export async function expectMeshReady({ plane, kubelet }: GoogleCluster, revision: string): Promise<void> {
  const { items } = await plane.kubectl.get('controlplanerevisions', '--namespace=istio-system');
  expect(items).toMatchObject([{ metadata: { name: revision }, status: { conditions: [{ type: 'Reconciled', status: 'True' }] } }]);
  expect(kubelet.runs).toEqual(STEPS.map((step) => ({ user: GATE_ACCOUNT, args: expect.arrayContaining(['wait', step]), exitCode: 0, log: expect.any(String) })));
}
