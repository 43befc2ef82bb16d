import { ControlPlane } from '../control-plane';
import { clusterResourceSet } from './cluster-resource-set';
import { configConnectorKinds } from './config-connector';
import { serviceMonitor } from './service-monitor';

const DEFINITIONS = [clusterResourceSet, serviceMonitor, ...configConnectorKinds];

/** Defines other projects' kinds, with closed schemas so that strict validation refuses an unknown field. */
export async function installStandIns(plane: ControlPlane): Promise<void> {
  await plane.kubectl.apply(DEFINITIONS);
  await plane.eventually(() => plane.kubectl.get(DEFINITIONS.map(({ metadata }) => metadata.name).join(',')));
}
