import { Identity } from '../../core/kube/identity';
import { PlannedObject } from '../../core/plan';
import { Report } from '../../core/report';
import { ClusterAutoscalerProps } from './props';

export const PORT_NAME = 'http';

/** The disruption budget, the metrics Service and its monitor. */
export function companionObjects(props: ClusterAutoscalerProps, identity: Identity, port: number, report: Report): PlannedObject[] {
  const { disruptionBudget = {}, metricsService = {}, serviceMonitor } = props;
  const { selector, namespace } = identity;
  if (serviceMonitor && metricsService.enabled === false) {
    report.error('prop-conflict', { message: 'serviceMonitor is set, but metricsService is off, so it has nothing to scrape', fix: 'remove one of them' });
  }
  const budget = {
    apiVersion: props.cluster._version.minor >= 21 ? 'policy/v1' : 'policy/v1beta1',
    kind: 'PodDisruptionBudget',
    metadata: identity.metadata(),
    spec: { maxUnavailable: disruptionBudget.maxUnavailable ?? 1, selector: { matchLabels: selector } },
  };
  const service = {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: identity.metadata({ annotations: metricsService.annotations }),
    spec: { selector, ports: [{ name: PORT_NAME, port, targetPort: PORT_NAME, protocol: 'TCP' }] },
  };
  const monitor = serviceMonitor && {
    apiVersion: 'monitoring.coreos.com/v1',
    kind: 'ServiceMonitor',
    metadata: identity.metadata({ namespace: serviceMonitor.namespace ?? namespace, labels: serviceMonitor.labels }),
    spec: {
      selector: { matchLabels: selector },
      namespaceSelector: { matchNames: [namespace] },
      endpoints: [{ port: PORT_NAME, path: '/metrics', interval: serviceMonitor.interval }],
    },
  };
  return [
    ...(disruptionBudget.enabled === false ? [] : [{ id: 'disruption-budget', object: budget }]),
    ...(metricsService.enabled === false ? [] : [{ id: 'service', object: service }]),
    ...(monitor ? [{ id: 'service-monitor', object: monitor }] : []),
  ];
}
