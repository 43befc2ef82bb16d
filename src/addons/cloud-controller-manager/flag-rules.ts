import { parseCidrList } from '../../core/cidr';
import { Component } from '../../core/component';
import { runsController } from '../../core/flags/controller-list';
import { checkRangeAllocator } from '../../core/flags/node-ranges';
import { Report } from '../../core/report';
import { minorOf } from '../../core/version';
import { quote } from '../../core/wording';

const PRESETS_PROVIDER = ['azure', 'vsphere'];
/** The others offer routes only when their configuration, which we cannot see, asks for them. */
const ALWAYS_OFFERS_ROUTES = ['gce', 'aws', 'azure'];
const NEEDS_CONFIG = ['azure', 'openstack'];

export function checkControllerFlags(component: Component, report: Report): void {
  checkProvider(component, report);
  if (component.facts === undefined) return;
  checkRoutes(component, report);
  checkAllocation(component, report);
  checkPorts(component, report);
  if (component.cloud === 'aws') checkTagging(component, report);
  if (component.cloud === 'azure') checkAzure(component, report);
}

/** Whether this process gives nodes their pod ranges. */
export function allocatesRanges({ cloud, line, facts }: Component): boolean {
  const controller = cloud === 'gce' ? ['nodeipam', 'node-ipam-controller'] : ['node-ipam'];
  return (cloud === 'gce' || cloud === 'azure') && line.bool('allocate-node-cidrs') === true && runsController(line, facts, ...controller) === true;
}

function checkProvider({ line, binary, cloud, title, workload }: Component, report: Report): void {
  const given = line.has('cloud-provider') ? line.text('cloud-provider') : undefined;
  const fix = cloud === undefined || cloud === 'external' ? "give the provider's own name" : `use --cloud-provider=${cloud}`;
  const problem = { fix, subject: 'cloud-provider', at: line.placeOf('cloud-provider') };
  if (given === 'external') {
    report.error('flag-value', { ...problem, message: `--cloud-provider=external is for the kubelet; ${title} exits on it` });
  } else if (binary === undefined || cloud === undefined || !workload) {
    return;
  } else if (line.lacks('cloud-provider') && (given === '' || !PRESETS_PROVIDER.includes(cloud))) {
    report.error('flag-missing', { ...problem, message: `${title} exits without --cloud-provider` });
  } else if (given && given !== cloud && given !== `${cloud}-paravirtual`) {
    report.error('flag-value', { ...problem, message: `--cloud-provider is ${quote(given)}, which ${title} does not have` });
  }
  if (workload && NEEDS_CONFIG.includes(cloud ?? '') && line.lacks('cloud-config') && !line.bool('enable-dynamic-reloading')) {
    const fromSecret = cloud === 'azure' ? ', or read it from a Secret with --enable-dynamic-reloading=true' : '';
    report.error('flag-missing', { message: `${title} exits without --cloud-config`, fix: `mount the file and name it${fromSecret}`, subject: 'cloud-config' });
  }
}

function checkRoutes({ line, facts, cloud, title, release, workload }: Component, report: Report): void {
  const routes = line.bool('configure-cloud-routes') && runsController(line, facts, 'route', 'node-route-controller');
  const tiedToAllocation = release !== undefined && minorOf(release) < 21 && !line.bool('allocate-node-cidrs');
  if (!routes || tiedToAllocation || !workload || !ALWAYS_OFFERS_ROUTES.includes(cloud ?? '')) return;
  const given = line.lacks('cluster-cidr') ? '' : line.text('cluster-cidr');
  const ranges = given === undefined ? [] : parseCidrList(given);
  if (typeof ranges !== 'string') return;
  report.error('cidr-invalid', {
    message: `with ${line.show('configure-cloud-routes')}, ${title} exits because --cluster-cidr ${given ? `${quote(given)} ${ranges}` : 'is not set'}`,
    fix: 'give --cluster-cidr the pod range, or one of each family; if the CNI plugin carries pod traffic, set --configure-cloud-routes=false',
    subject: 'cluster-cidr',
    at: line.placeOf('cluster-cidr', 'configure-cloud-routes'),
  });
}

function checkAllocation(component: Component, report: Report): void {
  const { line, facts, cloud, title, workload } = component;
  if (workload && cloud === 'gce' && line.bool('allocate-node-cidrs') === false && runsController(line, facts, 'nodeipam', 'node-ipam-controller')) {
    report.error('flag-conflict', {
      message: `with ${line.show('allocate-node-cidrs')}, the nodeipam controller makes ${title} exit`,
      fix: 'add -nodeipam to --controllers, as in --controllers=*,-nodeipam, or allocate ranges here',
      subject: 'allocate-node-cidrs',
      at: line.placeOf('allocate-node-cidrs', 'controllers'),
    });
  }
  if (!workload || !allocatesRanges(component)) return;
  const allocator = line.text('cidr-allocator-type');
  const known = ['RangeAllocator', 'CloudAllocator', ...(cloud === 'gce' ? ['IPAMFromCluster', 'IPAMFromCloud'] : [])];
  if (allocator === 'RangeAllocator') {
    checkRangeAllocator(component, report);
  } else if (allocator !== undefined && !known.includes(allocator)) {
    const message = `--cidr-allocator-type is ${quote(allocator)}, which ${title} does not have`;
    report.error('flag-value', { message, fix: 'use RangeAllocator or CloudAllocator', subject: 'cidr-allocator-type', at: line.placeOf('cidr-allocator-type') });
  }
}

function checkPorts({ line, title }: Component, report: Report): void {
  const port = line.int('secure-port');
  if (!port || port !== line.int('webhook-secure-port')) return;
  report.error('flag-conflict', {
    message: `${title} refuses ${line.show('secure-port')} together with ${line.show('webhook-secure-port')}`,
    fix: 'choose another port, or set --webhook-secure-port=0',
    subject: 'secure-port',
    at: line.placeOf('secure-port', 'webhook-secure-port'),
  });
}

function checkTagging({ line, facts, title }: Component, report: Report): void {
  if (!facts?.flags.current.has('tags') || !runsController(line, facts, 'tagging', 'tagging-controller')) return;
  for (const name of ['tags', 'resources'].filter((flag) => line.lacks(flag))) {
    const fix = 'give both --tags=KEY=VALUE and --resources=instance';
    report.error('flag-missing', { message: `with the tagging controller on, ${title} exits without --${name}`, fix, subject: name, at: line.placeOf('controllers') });
  }
}

function checkAzure({ line, title }: Component, report: Report): void {
  if ((line.int('concurrent-service-syncs') ?? 1) === 1) return;
  report.error('flag-value', {
    message: `${title} exits on ${line.show('concurrent-service-syncs')}`,
    fix: 'set it to 1',
    subject: 'concurrent-service-syncs',
    at: line.placeOf('concurrent-service-syncs'),
  });
}
