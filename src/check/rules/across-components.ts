import { allocatesRanges } from '../../addons/cloud-controller-manager/flag-rules';
import { allocatesNodeRanges } from '../../addons/control-plane/allocation-rules';
import { Component, ServedCluster } from '../../core/component';
import { runsController } from '../../core/flags/controller-list';
import { Report } from '../../core/report';
import { RuleId } from '../../core/rules';

/** These say that something is not there, which a host can know only once its whole program has run. */
export const ABSENCE_RULES: readonly RuleId[] = ['ccm-missing', 'node-manager-missing'];

/** The rules that need all of one cluster's components. `installsController` is set where the installer brings its own. */
export function checkAcross(components: readonly Component[], cluster: ServedCluster, installsController: boolean, report: Report): void {
  const ofKind = (wanted: string) => components.filter(({ kind }) => kind === wanted);
  const controllers = ofKind('cloud-controller-manager');
  if (controllers.length === 0 && !installsController) checkNoneIsNeeded([...ofKind('kubelet'), ...ofKind('kube-controller-manager')], cluster, report);
  if (ofKind('cloud-node-manager').length === 0 && !installsController) controllers.forEach((controller) => checkNodeManager(controller, cluster, report));
  // Several of either are probably several clusters' in one input.
  const managers = ofKind('kube-controller-manager');
  if (controllers.length === 1 && managers.length === 1) checkAgreement(managers[0], controllers[0], report.about(managers[0].at));
}

function checkNoneIsNeeded(candidates: readonly Component[], { complete }: ServedCluster, report: Report): void {
  const external = candidates.find(({ line }) => line.text('cloud-provider') === 'external');
  if (!external) return;
  report.about(external.at).errorIf(complete, 'ccm-missing', {
    message: `${external.kind} has --cloud-provider=external, but no cloud-controller-manager is here; without one, nodes keep the uninitialized taint`,
    fix: 'add a CloudControllerManager for this cluster, which a ClusterResourceSet can deliver',
    subject: 'cloud-controller-manager',
    at: external.line.placeOf('cloud-provider'),
  });
}

function checkNodeManager({ cloud, line, facts, title, at }: Component, { complete }: ServedCluster, report: Report): void {
  if (cloud !== 'azure' || runsController(line, facts, 'cloud-node', 'cloud-node-controller') !== false) return;
  report.about(at).errorIf(complete, 'node-manager-missing', {
    message: `${title} leaves nodes to cloud-node-manager, which is not here; without it they keep the uninitialized taint`,
    fix: 'run azure-cloud-node-manager on every node',
    at: line.placeOf('controllers'),
  });
}

function checkAgreement(manager: Component, controller: Component, report: Report): void {
  const { line } = manager;
  const allocates = allocatesNodeRanges(manager);
  if (allocates && allocatesRanges(controller)) {
    // With most CNI plugins, this is what kops itself sets up on GCE.
    report.errorIf(!controller.partial, 'cidr-conflict', {
      message: `both ${manager.title} and ${controller.title} give nodes their pod ranges`,
      fix: 'give kube-controller-manager --allocate-node-cidrs=false',
      subject: 'allocate-node-cidrs',
      at: line.placeOf('allocate-node-cidrs'),
    });
  }
  const writesRoutes = controller.line.has('configure-cloud-routes') && controller.line.bool('configure-cloud-routes');
  if (allocates === false && line.has('allocate-node-cidrs') && writesRoutes && !allocatesRanges(controller)) {
    report.warning('cidr-conflict', {
      message: `${controller.title} writes a route for each node's pod range, but neither it nor ${manager.title} gives nodes one`,
      fix: 'give kube-controller-manager --allocate-node-cidrs=true',
      subject: 'allocate-node-cidrs',
      at: line.placeOf('allocate-node-cidrs'),
    });
  }

  const differing = (flag: string, normal: (text: string) => string) => {
    const [own, other] = [line, controller.line].map((either) => (either.has(flag) ? either.text(flag) : undefined));
    if (!own || !other || normal(own) === normal(other)) return undefined;
    return { message: `--${flag} is ${own} in ${manager.title} and ${other} in ${controller.title}`, fix: 'give both the same', subject: flag, at: line.placeOf(flag) };
  };
  const asSet = (ranges: string) => ranges.toLowerCase().split(',').sort().join();
  const ranges = differing('cluster-cidr', asSet);
  // Where neither acts on its range, the difference does no harm.
  if (ranges) report.errorIf(Boolean(allocates && writesRoutes), 'cidr-conflict', ranges);
  const services = differing('service-cluster-ip-range', asSet);
  if (services) report.warning('cidr-conflict', services);
  // On GCE the name is written without its dots.
  const names = differing('cluster-name', (name) => name.replace(/\./g, '-'));
  if (names) report.warning('cluster-name-conflict', names);

  const provider = line.text('cloud-provider');
  if (provider && provider !== 'external') {
    const message = `${manager.title} runs the in-tree provider ${provider} beside ${controller.title}, so both manage the same cloud resources`;
    report.warning('in-tree-provider', { message, fix: 'use --cloud-provider=external, except during a leader migration', subject: 'cloud-provider', at: line.placeOf('cloud-provider') });
  }
}
