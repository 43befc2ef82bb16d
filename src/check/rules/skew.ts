import { defaultImage } from '../../catalog/images';
import { Component } from '../../core/component';
import { formatImage } from '../../core/image-reference';
import { below, Location } from '../../core/kube/object';
import { hasPlaceholder } from '../../core/placeholder';
import { Report } from '../../core/report';
import { minorOf, OLDEST_MINOR, releaseOfTag } from '../../core/version';
import { ImageFacts } from '../sources/workloads';

export function checkRelease(component: Component & ImageFacts, report: Report): void {
  const { binary, release, facts, title, imageText } = component;
  const at = below(component.at, 'image');
  if (binary === undefined) {
    const message = `${title} is not one whose flags are in the catalog, so only the rules common to all clouds ran`;
    report.warning('not-checked', { message, fix: 'compare its flags with its release', subject: 'flags', at });
  } else if (release === undefined && !hasPlaceholder(imageText)) {
    report.warning('release-unverified', {
      message: `the image does not tell which release of ${binary} it is, so ${facts ? `the facts of ${facts.release} stand in` : 'its flags were not checked'}`,
      fix: 'use a release tag, or give version',
      at,
    });
  }
  checkFactsFit(component, at, report);
  if (binary !== undefined && release !== undefined) checkSkew(component, binary, release, report);
}

export function checkFactsFit({ release, facts, title }: Component, at: Location, report: Report): void {
  if (release === undefined || (facts?.fit !== 'ahead' && facts?.fit !== 'neighbour')) return;
  const message = `${title} is judged by the facts of ${facts.release}, the nearest release whose flags are in the catalog`;
  report.warning('release-unverified', { message, fix: 'run cluster-constructs probe on its binary, and give the result as a catalog file', at });
}

function checkSkew({ cluster, title, kind, cloud, provenance, at }: Component & ImageFacts, binary: string, release: string, report: Report): void {
  if (!cluster.version) return;
  const [own, served] = [minorOf(release), cluster.version.minor];
  const matched = defaultImage(binary, served);
  // Azure up to Kubernetes 1.22, and other people's builds, have numbers of their own.
  const ownNumbering = own < OLDEST_MINOR && (provenance === 'other' || (cloud === 'azure' && kind !== 'cluster-autoscaler' && served < 24));
  if (own === served || ownNumbering || minorOf(releaseOfTag(matched?.tag ?? '') ?? cluster.version.release) === own) return;

  const limit = kind === 'cluster-autoscaler' ? autoscalerLimit(own, served) : undefined;
  const distance = `${Math.abs(served - own)} minor${Math.abs(served - own) > 1 ? 's' : ''} ${own < served ? 'behind' : 'ahead of'}`;
  report.errorIf(limit !== undefined || served - own > (kind === 'kube-proxy' ? 3 : 1), 'version-skew', {
    message: `${title} is built for Kubernetes 1.${own}, ${distance} the cluster's 1.${served}${limit ?? ', a pairing that upstream does not test'}`,
    fix: matched ? `use ${formatImage(matched)}` : `use a release for Kubernetes 1.${served}`,
    at: below(at, 'image'),
  });
}

function autoscalerLimit(own: number, served: number): string | undefined {
  if (own >= 35 && served < 34) return '; it waits for ever for resource.k8s.io/v1, which needs 1.34';
  return own <= 24 && served >= 25 ? '; it watches policy/v1beta1, which 1.25 dropped' : undefined;
}
