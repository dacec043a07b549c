import type { TrackingConfig } from './config.ts';

/** What a visitor can agree to, each by itself. */
export const PURPOSES = ['statistics', 'advertising', 'device'] as const;
export type Purpose = (typeof PURPOSES)[number];

export const popUnderAt = ({ popUnder }: TrackingConfig, hostname: string): string | undefined =>
  popUnder?.domains.includes(hostname) ? popUnder.url : undefined;

/** The purposes that have a tracker on this domain. */
export function purposesOf(config: TrackingConfig, hostname: string): Purpose[] {
  const uses: Record<Purpose, unknown> = {
    statistics: config.analytics,
    advertising: config.adverts ?? config.pixelUrl ?? popUnderAt(config, hostname),
    device: config.fingerprint,
  };
  return PURPOSES.filter((purpose) => uses[purpose]);
}

/** A longer step between two readings of a video's position is a jump, and was not watched. */
export const isWatchedStep = (ms: number): boolean => ms > 0 && ms < 10_000;

export const DEVICE_FAULTS = [
  'key_required',
  'key_not_found',
  'unparsable_request',
  'request_failed',
  'rate_limit',
  'wrong_origin',
  'policy_block',
  'timeout',
  'script_failed',
] as const;
export type DeviceFault = (typeof DEVICE_FAULTS)[number];

const FAULTS_BY_CODE = new Map<unknown, DeviceFault>([
  ['public_api_key_required', 'key_required'],
  ['api_key_missing', 'key_required'],
  ['public_api_key_not_found', 'key_not_found'],
  ['api_key_invalid', 'key_not_found'],
  ['subscription_not_active', 'key_not_found'],
  ['request_cannot_be_parsed', 'unparsable_request'],
  ['too_many_requests', 'rate_limit'],
  ['subscription_restricted', 'wrong_origin'],
  ['environment_restricted', 'wrong_origin'],
  ['csp_block', 'policy_block'],
  ['client_timeout', 'timeout'],
  ['script_load_fail', 'script_failed'],
]);

/** What an error of Fingerprint's agent means. */
export const deviceFaultOf = (error: unknown): DeviceFault =>
  FAULTS_BY_CODE.get((error as { code?: unknown } | null)?.code) ?? 'request_failed';
