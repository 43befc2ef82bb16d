import { GateFact } from '../core/binary-facts';
import { unquote } from './help';

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, capture]) => capture);
}

/** Every flag and its value, hidden ones too, as `--v=1` logs them. */
export function loggedFlags(output: string): Map<string, string> {
  return new Map([...output.matchAll(/\] FLAG: --([\w.-]+)=(".*")$/gm)].map(([, name, value]) => [name, unquote(value)]));
}

export function deprecatedFlags(output: string): string[] {
  return captures(output, /Flag --([\w.-]+) has been deprecated/g);
}

export function unknownFlag(output: string): string | undefined {
  return /unknown flag: --([\w.-]+)/.exec(output)?.[1];
}

/** Why a flag's value was refused, in the words of the Go function that parses it. */
export function valueError(output: string): string | undefined {
  return /invalid argument .* for \\?"[^"]*" flag: (.*)/.exec(output)?.[1];
}

/** Plain text up to 1.36, structured from 1.37. */
const STAGE_WARNING = /[Ss]etting (GA|deprecated) feature gate(?: |\..*? featureGate=")(\w+)/g;

export interface GateAnswers {
  /** Unknown, or newer than the emulated version. */
  readonly refused: readonly string[];
  readonly lockedTo: ReadonlyMap<string, boolean>;
  /** Only GA and deprecated gates draw a warning when set. */
  readonly stages: ReadonlyMap<string, string>;
  /** Pairs of a gate that is on and one that it needs, which is off. */
  readonly unmet: readonly (readonly [string, string])[];
}

export function gateAnswers(output: string): GateAnswers {
  return {
    refused: [...captures(output, /unrecognized feature gate: (\w+)/g), ...captures(output, /cannot set feature gate (\w+) to \w+, feature is PreAlpha/g)],
    lockedTo: new Map([...output.matchAll(/cannot set feature gate (\w+) to \w+, feature is locked to (\w+)/g)].map(([, name, value]) => [name, value === 'true'])),
    stages: new Map([...output.matchAll(STAGE_WARNING)].map(([, stage, name]) => [name, stage.toUpperCase()])),
    unmet: [...output.matchAll(/(\w+) is enabled, but depends on features that are disabled: \[([\w ]+)\]/g)]
      .flatMap(([, name, needs]) => needs.split(' ').map((need) => [name, need] as const)),
  };
}

export function gatesInMetrics(metrics: string): Map<string, GateFact> {
  const samples = [...metrics.matchAll(/^kubernetes_feature_enabled\{name="(\w+)",stage="([\w-]*)"\} ([01])$/gm)];
  return new Map(samples.map(([, name, stage, value]) => [name, { stage: stage || 'GA', default: value === '1' }]));
}

export function unknownControllers(output: string): string[] {
  return captures(output, /"([\w-]+)\\?" is not in the list of known controllers/g);
}

/** The value of `--controllers` in a controller manager's /configz, where aliases are resolved. */
export function configuredControllers(configz: string): string[] {
  return JSON.parse(/"controllers":\s*(\[[^\]]*\])/i.exec(configz)?.[1] ?? '[]') as string[];
}

export function reportedVersion(output: string): string | undefined {
  const version = /^(?:\S+ )*?v?(\d+\.\d+\.\d+)\S*$/m.exec(output)?.[1];
  return version === '0.0.0' ? undefined : version;
}
