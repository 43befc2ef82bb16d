import { OLDEST_KUBECTL } from '../../addons/mesh/gate';
import { GATE_COMPONENT } from '../../addons/mesh/names';
import { ServedCluster } from '../../core/component';
import { splitImage } from '../../core/image-reference';
import { COMPONENT_ANNOTATION } from '../../core/kube/annotations';
import { below, KubeObject, listAt, locate, read, textAt } from '../../core/kube/object';
import { Report } from '../../core/report';
import { minorOf, releaseOfTag } from '../../core/version';
import { provenanceOf } from '../sources/recognition';
import { checkImage } from './image';

export function isMeshGate(object: KubeObject): boolean {
  return object.kind === 'Job' && textAt(object, 'metadata', 'annotations', COMPONENT_ANNOTATION) === GATE_COMPONENT;
}

/** `judged` holds the images that were judged already, since every step of both gates has the same one. */
export function checkMeshGate(job: KubeObject, cluster: ServedCluster, judged: Set<string>, report: Report): void {
  const pod = locate(job, 'spec', 'template', 'spec');
  const containers = ['initContainers', 'containers'].flatMap((field) => listAt(read(pod), field).map((_, index) => below(pod, field, index)));
  for (const container of containers) {
    const imageText = String(read(container, 'image') ?? '');
    if (judged.has(imageText)) continue;
    judged.add(imageText);
    const image = splitImage(imageText);
    const release = releaseOfTag(image.tag ?? '');
    const title = `kubectl ${release ?? ''}`.trim();
    checkImage({ binary: 'kubectl', title, image, imageText, release, cluster, provenance: provenanceOf('kubectl', image.repository), at: container }, report);
    if (!release?.startsWith('1.') || !image.repository.endsWith('kubectl')) continue;

    const at = below(container, 'image');
    if (minorOf(release) < OLDEST_KUBECTL) {
      report.error('version-skew', { message: `${title} cannot wait for a revision whose name is not yet known`, fix: `use kubectl 1.${OLDEST_KUBECTL} or later`, at });
    } else if (cluster.version && Math.abs(minorOf(release) - cluster.version.minor) > 1) {
      const message = `the gate's ${title} is more than one minor from the cluster's 1.${cluster.version.minor}, a pairing that upstream does not test`;
      report.warning('version-skew', { message, fix: `use the cluster's minor if it is 1.${OLDEST_KUBECTL} or later, or turn the gate off`, at });
    }
  }
}
