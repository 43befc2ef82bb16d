import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, Chart, Testing } from 'cdk8s';
import * as library from '../../src';
import { imageTable, publishedImage } from '../../src/catalog/images';
import { KNOWN_BINARIES } from '../../src/catalog/known-binaries';
import { defineProgram } from '../../src/cli/program';
import { formatImage } from '../../src/core/image-reference';
import { RULES } from '../../src/core/rules';
import { AUTOSCALER_PROVIDERS, CLOUD_PROVIDERS, clusterAt, secret } from '../../test/support/synth';
import { apiSurface } from './api-surface';

/** What users' programs, scripts and clusters rely on, as lines that may be added to but never removed. */
export const PROMISES: Record<string, () => string[]> = {
  'api': apiSurface,
  'command': commandSurface,
  'rules': () => Object.keys(RULES),
  'default-images': defaultImages,
  'catalog-tags': () => withImages().flatMap((binary) => Object.keys(imageTable(binary).tags).map((tag) => `${binary} ${tag}`)),
  'object-names': objectNames,
};

export function baselinePath(name: string): string {
  return join(__dirname, '../../test/baseline', `${name}.txt`);
}

export function promised(name: string): string[] {
  return readFileSync(baselinePath(name), 'utf8').split('\n').filter(Boolean);
}

function withImages(): string[] {
  return [...KNOWN_BINARIES.map(({ binary }) => binary), 'kubectl'];
}

function commandSurface(): string[] {
  return defineProgram().commands.flatMap((command) => [
    [command.name(), ...command.registeredArguments.map((argument) => argument.name())].join(' '),
    ...command.options.flatMap(({ long, mandatory, defaultValue, argChoices = [] }) =>
      [`${long}${mandatory ? ' required' : ''}${defaultValue === undefined ? '' : ` default ${defaultValue}`}`, ...argChoices.map((choice) => `${long} ${choice}`)])
      .map((line) => `${command.name()} ${line}`),
  ]);
}

function defaultImages(): string[] {
  return withImages().flatMap((binary) =>
    Object.entries(imageTable(binary).defaults).map(([minor, tag]) => `${binary} ${minor} ${formatImage(publishedImage(binary, tag) ?? { repository: '' })}`));
}

function objectNames(): string[] {
  const { AutoscalerProvider, ClusterApiPlacement, MeshChannel, MeshManagement } = library;
  const cluster = clusterAt();
  const remote = AutoscalerProvider.clusterApi({ namespace: 'clusters', placement: ClusterApiPlacement.inManagementCluster(secret) });
  const builders: Record<string, (chart: Chart) => unknown> = {
    ...Object.fromEntries(Object.entries(CLOUD_PROVIDERS).map(([cloud, cloudProvider]) =>
      [`ccm-${cloud}`, (chart: Chart) => new library.CloudControllerManager(chart, 'it', { cluster, cloudProvider })])),
    ...Object.fromEntries(Object.entries({ ...AUTOSCALER_PROVIDERS, remote }).map(([cloud, cloudProvider]) =>
      [`autoscaler-${cloud}`, (chart: Chart) => new library.ClusterAutoscaler(chart, 'it', { cluster, cloudProvider, serviceMonitor: {} })])),
    mesh(chart) {
      const membership = new library.MeshFleet(chart, 'fleet', { project: 'demo', projectNumber: '1' })
        .register('prod', { cluster, clusterLocation: 'us-east1', clusterProject: 'apps', networkProject: 'net', management: MeshManagement.manual(MeshChannel.REGULAR) });
      return new library.MeshControlPlaneRevision(chart, 'it', { membership });
    },
  };
  return Object.entries(builders).flatMap(([name, build]) => {
    const chart = Testing.chart();
    build(chart);
    return chart.node.findAll().filter(ApiObject.isApiObject).map((object) => {
      const { kind, metadata, spec, roleRef } = object.toJson();
      // A gate's name ends in a hash of its template, since a Job cannot change.
      const objectName = kind === 'Job' ? metadata.name.replace(/-\w+$/, '') : metadata.name;
      const fixed = [spec?.selector && JSON.stringify(spec.selector), roleRef?.name, kind !== 'Job' && spec?.template?.spec.containers[0].name];
      return [name, object.node.path.split('/').slice(2).join('/'), kind, metadata.namespace, objectName, ...fixed].filter(Boolean).join(' ');
    });
  });
}
