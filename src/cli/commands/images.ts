import { OLDEST_KUBECTL } from '../../addons/mesh/gate';
import { defaultImage, describeMinors, imageTable, publishedImage } from '../../catalog/images';
import { KNOWN_BINARIES } from '../../catalog/known-binaries';
import { formatImage } from '../../core/image-reference';
import { KubernetesVersion } from '../../core/version';

export const IMAGE_CLOUDS = [...new Set(KNOWN_BINARIES.flatMap(({ cloud }) => cloud ?? [])), 'clusterapi'];

/** The images that the constructs use by default, and a note for each that is missing or has no digest. */
export function listImages({ minor, release }: KubernetesVersion, wanted: string | undefined): { images: string[]; notes: string[] } {
  const binaries = KNOWN_BINARIES
    .filter(({ binary, cloud }) => Object.keys(imageTable(binary).defaults).length > 0 && (cloud === undefined || wanted === undefined || cloud === wanted))
    .map(({ binary }) => binary);
  const found = [
    // Only the control plane's own image follows the cluster's patch.
    ...binaries.map((binary) => ({ binary, image: (binary.startsWith('kube-') && publishedImage(binary, `v${release}`)) || defaultImage(binary, minor) })),
    ...(wanted === undefined || wanted === 'gce' ? [{ binary: 'kubectl', image: defaultImage('kubectl', Math.max(minor, OLDEST_KUBECTL)) }] : []),
  ];
  return {
    images: found.flatMap(({ image }) => (image ? formatImage(image) : [])),
    notes: found.flatMap(({ binary, image }) => {
      if (!image) return `the catalog has no ${binary} image for 1.${minor}; it has them for ${describeMinors(binary)}`;
      return image.digest === undefined ? `no digest is known for ${formatImage(image)}` : [];
    }),
  };
}
