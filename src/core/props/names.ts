import { anyText, matching, record } from './shape';

const LABEL_PART = '[A-Za-z0-9](?:[\\w.-]{0,61}[A-Za-z0-9])?';
export const LABEL_KEY = new RegExp(`^(?:[a-z0-9](?:[a-z0-9.-]{0,251}[a-z0-9])?/)?${LABEL_PART}$`);
export const LABEL_VALUE = new RegExp(`^(?:${LABEL_PART})?$`);
export const DNS_LABEL = /^[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?$/;
export const DNS_SUBDOMAIN = /^(?=.{1,253}$)[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)*$/;

export const dnsLabel = matching(DNS_LABEL, 'a name of up to 63 lower-case letters, digits and hyphens');
export const objectName = matching(DNS_SUBDOMAIN, 'a name of lower-case letters, digits, hyphens and dots');
export const dataKey = matching(/^[\w.-]{1,253}$/, 'a key of letters, digits, "_", "." and "-"');
export const labelKey = matching(LABEL_KEY, 'a label key, such as "example.com/team"');
export const labelValue = matching(LABEL_VALUE, 'a label value: a string of up to 63 letters, digits, "_", "." and "-"');
export const labels = record(labelValue, labelKey);
export const annotations = record(anyText, labelKey);
