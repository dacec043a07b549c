import type { Signer } from '#server/platform/signer.ts';
import type { Transmission } from './tables.ts';

const KEY = /^live_([1-9]\d{0,14})_[\w-]{32}$/;

export function streamKeyOf(signer: Signer, { model_id, key_version }: Transmission): string {
  const secret = signer.digest('stream_key', `${model_id}:${key_version}`).slice(0, 32);
  return `live_${model_id}_${secret}`;
}

/** Whose key this claims to be. It proves nothing. */
export function claimedModelId(key: string): number | undefined {
  const digits = KEY.exec(key)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
