import { IniSection, IniValue } from '../../core/ini';
import { boolean, list, matching, number, record, Shape, text } from '../../core/props/shape';
import { Report } from '../../core/report';
import { suggest } from '../../core/wording';

const SECRET_KEY = /(password|secret|token-body|private-?key)$/i;

export const iniName = matching(/^[A-Za-z][A-Za-z0-9-]*$/, 'a name of letters, digits and hyphens');

const iniValue: Shape = (value, path, report) => {
  const shape = Array.isArray(value) ? list(text) : { boolean, number }[typeof value as 'boolean' | 'number'] ?? text;
  shape(value, path, report);
};

export const iniValues = record(iniValue, iniName);

/** Adds the user's own keys to the typed ones. The providers match keys without regard to case. */
export function withExtraConfig<Value>(
  typed: Readonly<Record<string, Value | undefined>>,
  extra: Readonly<Record<string, Value>> | undefined,
  report: Report,
): Record<string, Value | undefined> {
  const taken = new Set(Object.keys(typed).filter((key) => typed[key] !== undefined).map((key) => key.toLowerCase()));
  for (const key of Object.keys(extra ?? {})) {
    if (taken.has(key.toLowerCase())) {
      report.error('prop-conflict', { message: `extraConfig sets ${key}, which the typed options set too`, fix: 'use the typed option', subject: key });
    }
  }
  const secrets = secretKeys(extra);
  for (const key of secrets) {
    report.error('prop-invalid', {
      message: `extraConfig sets ${key}, which would put a credential in a ConfigMap`,
      fix: 'use the credentials option, or keep the whole file in a Secret with CloudProvider.fromSecret()',
      subject: key,
    });
  }
  return secrets.length > 0 ? typed : { ...typed, ...extra };
}

function secretKeys(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => (SECRET_KEY.test(key) ? [key] : secretKeys(item)));
}

/** The GCE and AWS parsers ignore a key that they do not know, so nothing else would catch a slip. */
export function globalSection(
  name: string,
  typed: Readonly<Record<string, IniValue>>,
  extra: Readonly<Record<string, IniValue>> | undefined,
  otherKeys: readonly string[],
  report: Report,
): IniSection {
  const known = [...Object.keys(typed), ...otherKeys];
  for (const key of Object.keys(extra ?? {})) {
    if (known.some((candidate) => candidate.toLowerCase() === key.toLowerCase())) continue;
    report.warning('cloud-config', {
      message: `extraConfig sets ${key}, which this release is not known to read, and it ignores unknown keys`,
      fix: suggest(key, known, 'check the key against the release'),
      subject: key,
    });
  }
  return { name, values: withExtraConfig(typed, extra, report) };
}
