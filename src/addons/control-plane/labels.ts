/** Patterns for the two halves of a label, which taints share. */
export const LABEL_VALUE = '[A-Za-z0-9](?:[\\w.-]{0,61}[A-Za-z0-9])?';
const DNS_LABEL = '[a-z0-9](?:[a-z0-9-]*[a-z0-9])?';
export const LABEL_KEY = `(?:${DNS_LABEL}(?:\\.${DNS_LABEL})*/)?${LABEL_VALUE}`;
