import { checkResourceSet } from '../addons/cluster-resource-set/rules';
import { checkMeshObjects } from '../addons/mesh/rules';
import { Component, ServedCluster } from '../core/component';
import { Bundle } from '../core/kube/bundle';
import { KubeObject, locate, Location } from '../core/kube/object';
import { Report, RuleFinding } from '../core/report';
import { PlacedWaiver } from '../core/waivers';
import { annotatedWaivers } from './annotated-waivers';
import { checkAcross } from './rules/across-components';
import { checkContainer, checkInstalled } from './rules/component-rules';
import { checkMeshGate, isMeshGate } from './rules/mesh-gate';
import { findInCommandLineObject } from './sources/installer-flags';
import { isResourceSet, payloadOf } from './sources/resource-sets';
import { findInWorkload } from './sources/workloads';

export interface Judgement {
  /** Before any waiver is applied. */
  readonly findings: readonly RuleFinding[];
  readonly waivers: readonly PlacedWaiver[];
  readonly components: readonly Component[];
  /** For each object that was found inside another, the text that held it. */
  readonly embedded: ReadonlyMap<KubeObject, Location>;
}

/** Runs every rule on objects that serve one cluster. */
export function checkObjects(objects: readonly KubeObject[], cluster: ServedCluster): Judgement {
  const report = new Report();
  const waivers: PlacedWaiver[] = [];
  const components: Component[] = [];
  const embedded = new Map<KubeObject, Location>();

  const judge = (bundle: Bundle) => {
    const gateImages = new Set<string>();
    checkMeshObjects(bundle, report);
    for (const object of bundle.objects) {
      if (isMeshGate(object)) checkMeshGate(object, cluster, gateImages, report.about(locate(object)));
      const payload = isResourceSet(object) ? payloadOf(object, bundle, report.about(locate(object))) : undefined;
      waivers.push(...annotatedWaivers(object, payload, report));
      for (const component of findInWorkload(object, bundle, cluster)) {
        components.push(component);
        checkContainer(component, report.about(component.at));
      }
      for (const component of findInCommandLineObject(object, cluster)) {
        components.push(component);
        checkInstalled(component, report.about(component.at));
      }
      if (!payload) continue;
      checkResourceSet(object, bundle, report.about(locate(object)));
      payload.forEach((at, delivered) => embedded.set(delivered, at));
      judge(new Bundle([...payload.keys()]));
    }
  };
  judge(new Bundle(objects));
  checkAcross(components, cluster, false, report);
  return { findings: report.findings, waivers, components, embedded };
}

/** The object of the input that holds `object`. */
export function outermost(object: KubeObject, { embedded }: Pick<Judgement, 'embedded'>): KubeObject {
  const holder = embedded.get(object)?.object;
  return holder ? outermost(holder, { embedded }) : object;
}
