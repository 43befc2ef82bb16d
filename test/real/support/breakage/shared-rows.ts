import { addArgs } from './edits';
import { Breakage, exits, given } from './table';

const unparsed = (args: string) => given('flag-value', args, exits(/invalid argument/));

/** What the flag, logging and leader-election libraries refuse in both binaries. */
export const LIBRARY_ROWS: readonly Breakage[] = [
  given('flag-syntax', '--kubeconfig', exits(/flag needs an argument/)),
  given('flag-syntax', '-leader-elect=true', exits(/unknown shorthand flag/)),
  given('flag-syntax', '---v=2', exits(/bad flag syntax/)),
  { rule: 'flag-syntax', what: 'a flag and its value in one argument', edit: addArgs('--v 2'), outcome: exits(/unknown flag: --v 2/) },
  given('flag-unknown', '--no-such-flag=1', exits(/unknown flag: --no-such-flag/)),

  unparsed('--leader-elect=yes'),
  unparsed('--leader-elect-lease-duration=15'),
  unparsed('--v=high'),
  unparsed('--log-text-info-buffer-size=1KB'),
  unparsed('--feature-gates=AllAlpha'),
  given('flag-value', '--help', exits(/Usage/)),
  given('flag-value', '--logging-format=xml', exits(/Unsupported log format/)),
  given('flag-value', '--leader-elect-resource-lock=endpointsleases', exits(/endpointsleases lock is removed|resourceLock value must be "leases"/)),

  given('flag-conflict', '--leader-elect-lease-duration=10s', exits(/leaseDuration must be greater than renewDeadline/)),
  given('flag-conflict', '--leader-elect-retry-period=9s', exits(/renewDeadline must be greater than retryPeriod/)),
  given('flag-conflict', '--leader-elect-retry-period=0s', exits(/retryPeriod must be greater than zero/)),

  given('gate-unknown', '--feature-gates=NoSuchGate=false', exits(/unrecognized feature gate: NoSuchGate/)),
  given('gate-locked', '--feature-gates=APIServerTracing=false', exits(/feature is locked to true/)),
  given('file-not-mounted', '--kubeconfig=/etc/absent', exits(/\/etc\/absent: no such file/)),
];

/** A lease that cannot be renewed is given up after the deadline, which is ten seconds by default. */
export const SHORT_LEASE = { flags: { 'leader-elect-renew-deadline': '2s', 'leader-elect-retry-period': '500ms' } };
