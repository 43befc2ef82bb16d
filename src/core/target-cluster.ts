import { isRepository } from './image-reference';
import { isRecord } from './kube/object';
import { boolean, Fields, list, matching, refuse, required, Shape, struct, text } from './props/shape';
import { Report, throwErrors } from './report';
import { KubernetesVersion, OLDEST_MINOR, parseKubernetesVersion } from './version';

/** Describes a cluster. */
export interface TargetClusterProps {
  /** The cluster's name, as its installer and its cloud know it. */
  readonly name: string;
  /** The control plane's version, 1.20 or later: `1.34`, `v1.34.2`, `1.34.1-gke.1200` or `v1.31.2+k3s1`. */
  readonly kubernetesVersion: string;
  /**
   * A registry, with an optional path, that takes the place of each default image's own. Paths, tags and digests stay.
   * @default - images come from their publishers' registries
   */
  readonly imageMirror?: string;
  /**
   * Whether this program declares everything that the cluster runs, so that a missing component is an error.
   * @default false
   */
  readonly complete?: boolean;
  /**
   * Files that `cluster-constructs probe` wrote, for your own build or a release newer than the catalog.
   * @default - the built-in catalog alone
   */
  readonly catalogFiles?: string[];
}

/** A cluster that constructs serve. Constructs that share one of these objects are checked against each other. */
export class TargetCluster {
  /** @internal */
  public readonly _props: TargetClusterProps;
  /** @internal */
  public readonly _version: KubernetesVersion;

  public constructor(props: TargetClusterProps) {
    const report = new Report();
    // The name and the mirror may be values that arrive later; each construct checks them.
    struct<TargetClusterProps>({ ...fields, name: required(() => {}), imageMirror: () => {} })(props, '', report);
    throwErrors(report.findings, 'TargetCluster');
    this._props = { ...props };
    this._version = parseKubernetesVersion(props.kubernetesVersion) as KubernetesVersion;
  }

  /** The cluster's name. */
  public get name(): string {
    return this._props.name;
  }

  /** The control plane's version, as it was given. */
  public get kubernetesVersion(): string {
    return this._props.kubernetesVersion;
  }
}

export const versionText: Shape = (value, path, report) => {
  if (typeof value === 'number') {
    report.error('prop-invalid', {
      message: `${path} is the number ${value}, and a number loses a trailing zero: 1.30 is 1.3`,
      fix: `write it as a string, such as '${/^1\.[2-9]$/.test(String(value)) ? `${value}0` : value}'`,
      subject: path,
    });
  } else if (typeof value !== 'string' || !parseKubernetesVersion(value)) {
    refuse(path, value, 'a Kubernetes version such as "1.34" or "v1.34.2"', report);
  }
};

const fields: Fields<TargetClusterProps> = {
  name: required(text),
  kubernetesVersion: required((value, path, report) => {
    versionText(value, path, report);
    const minor = typeof value === 'string' ? parseKubernetesVersion(value)?.minor : undefined;
    if (minor !== undefined && minor < OLDEST_MINOR) refuse(path, value, `Kubernetes 1.${OLDEST_MINOR} or later`, report);
  }),
  imageMirror: matching(
    { test: (mirror) => isRepository(`${mirror.replace(/\/$/, '')}/image`) },
    'a registry with an optional path and no scheme, such as "mirror.example.com/k8s"',
  ),
  complete: boolean,
  catalogFiles: list(text),
};
const clusterProps = struct(fields);

/** Recognised by its fields, which survives two installed copies of this package. */
export function isTargetCluster(value: unknown): value is TargetCluster {
  return isRecord(value) && isRecord(value._version) && isRecord(value._props);
}

export const targetCluster: Shape = (value, path, report) => {
  if (isTargetCluster(value)) clusterProps(value._props, path, report);
  else refuse(path, value, 'a TargetCluster', report, 'pass new TargetCluster({ name, kubernetesVersion })');
};
