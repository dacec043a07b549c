import type { Platform } from '#server/platform/index.ts';
import { SEND_TIMEOUT_MS, type Sender } from './alert-queue.ts';
import { notificationsSettings } from './settings.ts';

/** Sends text messages by Twilio's Messages protocol. Undefined until it is set up. */
export function createTwilio({ settings, log }: Platform): Sender | undefined {
  const { smsAccount, smsToken, smsFrom, smsUrl } = settings(notificationsSettings);
  if (!smsAccount || !smsToken || !smsFrom) return undefined;
  const address = new URL(
    `/2010-04-01/Accounts/${encodeURIComponent(smsAccount)}/Messages.json`,
    smsUrl,
  );
  return async (phone, text) => {
    const { ok, status, body } = await fetch(address, {
      method: 'POST',
      headers: { authorization: `Basic ${btoa(`${smsAccount}:${smsToken}`)}` },
      body: new URLSearchParams({ To: phone, From: smsFrom, Body: text }),
      signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
    });
    await body?.cancel();
    if (status === 429 || status >= 500) throw new Error(`Twilio answered ${status}.`);
    if (!ok) log.warn({ status }, 'Twilio refused a text message');
  };
}
