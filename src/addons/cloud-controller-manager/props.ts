import { AddonProps } from '../../core/props/addon-props';
import { PodOptions } from '../../core/props/pod-options';
import { CloudProvider } from './cloud-provider';
import { PodNetwork } from './pod-network';

/** Where the API server can be reached before kube-proxy runs. */
export interface ApiServerEndpoint {
  /** A name or address that is in the API server's certificate. On kubeadm, `127.0.0.1` is not. */
  readonly host: string;
  /**
   * The port.
   * @default 6443
   */
  readonly port?: number;
}

/** Settings of Azure's cloud-node-manager, which initialises each Linux node from the node itself. */
export interface NodeManagerOptions {
  /**
   * A whole image reference.
   * @default - the image of the cloud controller manager's release
   */
  readonly image?: string;
  /**
   * Any flag, by its name without dashes.
   * @default - none
   */
  readonly flags?: Record<string, string | number | boolean | string[]>;
  /**
   * Its pod options.
   * @default - the cloud controller manager's namespace, labels, annotations and pull settings
   */
  readonly pod?: PodOptions;
}

/** Props of a cloud controller manager. */
export interface CloudControllerManagerProps extends AddonProps {
  /** The cloud and its configuration. */
  readonly cloudProvider: CloudProvider;
  /**
   * Who allocates pod ranges and who writes routes.
   * @default PodNetwork.unmanaged()
   */
  readonly podNetwork?: PodNetwork;
  /**
   * The API server's own address, for clusters in which nothing routes Service addresses yet.
   * @default - the `kubernetes` Service, which needs kube-proxy
   */
  readonly apiServer?: ApiServerEndpoint;
  /**
   * The HTTPS port for health and metrics. The probe follows it.
   * @default 10258
   */
  readonly securePort?: number;
  /**
   * Write no objects, since kops installs its own; `kopsFragment` then goes into the cluster spec.
   * @default false
   */
  readonly installedByKops?: boolean;
  /**
   * Azure only.
   * @default - a node manager runs on every Linux node
   */
  readonly nodeManager?: NodeManagerOptions;
}
