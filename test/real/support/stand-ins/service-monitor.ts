import { boolean, definition, integer, labelSelector, list, object, text } from './schema';

// Prometheus' durations, unlike Go's, have days and no fractions.
const duration = { ...text, pattern: `^(0|${['y', 'w', 'd', 'h', 'm', 's', 'ms'].map((unit) => `([0-9]+${unit})?`).join('')})$` };

const relabelings = list(object({
  action: text,
  modulus: integer,
  regex: text,
  replacement: text,
  separator: text,
  sourceLabels: list(text),
  targetLabel: text,
}));

const endpoint = object({
  port: text,
  targetPort: { 'x-kubernetes-int-or-string': true },
  path: text,
  scheme: text,
  interval: duration,
  scrapeTimeout: duration,
  honorLabels: boolean,
  relabelings,
  metricRelabelings: relabelings,
});

/** A subset of the Prometheus operator's fields. */
export const serviceMonitor = definition('monitoring.coreos.com', 'ServiceMonitor', {
  v1: object({
    selector: labelSelector,
    namespaceSelector: object({ any: boolean, matchNames: list(text) }),
    endpoints: list(endpoint),
    jobLabel: text,
    targetLabels: list(text),
    podTargetLabels: list(text),
    sampleLimit: integer,
  }, ['selector', 'endpoints']),
});
