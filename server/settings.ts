import { accessSettings } from './access/index.ts';
import { accountSettings } from './account/index.ts';
import { affiliateSettings } from './affiliates/index.ts';
import { aiSettings } from './ai/index.ts';
import { billingSettings, btcpaySettings, ccbillSettings, epochSettings } from './billing/index.ts';
import { browseSettings } from './browse/index.ts';
import { demoSettings } from './demo/settings.ts';
import { financeSettings } from './finance/index.ts';
import { guestSettings } from './guests/index.ts';
import { houseSettings } from './houses/index.ts';
import { inboxSettings } from './inbox/index.ts';
import { ledgerSettings } from './ledger/index.ts';
import { payoutSettings } from './payouts/index.ts';
import { matchSettings } from './match/index.ts';
import { mediaSettings } from './media/index.ts';
import { notificationsSettings } from './notifications/index.ts';
import { orderSettings } from './orders/index.ts';
import { moderationSettings } from './moderation/index.ts';
import { rateSettings } from './platform/limiter.ts';
import { fileSettings } from './platform/open-files.ts';
import { platformSettings } from './platform/platform-settings.ts';
import {
  refuseFaults,
  settingFaults,
  type Environment,
  type Mode,
  type SettingGroup,
} from './platform/settings.ts';
import { privacySettings } from './privacy/index.ts';
import { promotionsSettings } from './promotions/index.ts';
import { realtimeSettings } from './realtime/index.ts';
import { roomSettings } from './room/index.ts';
import { shellSettings } from './shell/index.ts';
import { showsSettings } from './shows/index.ts';
import { clusterSettings, roleFaults, streamSettings } from './stream/index.ts';
import { supportSettings } from './support/index.ts';
import { trackingSettings } from './tracking/index.ts';
import { signInSettings } from './signin/index.ts';
import { toySettings } from './toys/index.ts';
import { verificationSettings } from './verification/index.ts';

/** Every setting, under its heading in the manual. */
export const settingGroups: Record<string, SettingGroup> = {
  Server: platformSettings,
  'File storage': fileSettings,
  Site: shellSettings,
  Accounts: accountSettings,
  'Google, Facebook and reCAPTCHA': signInSettings,
  'Deleting accounts': privacySettings,
  Access: accessSettings,
  Guests: guestSettings,
  'Rate limits': rateSettings,
  Ledger: ledgerSettings,
  Sockets: realtimeSettings,
  Video: streamSettings,
  'Several machines': clusterSettings,
  Rooms: roomSettings,
  'Paid shows': showsSettings,
  Toys: toySettings,
  'Voyeur houses': houseSettings,
  Notifications: notificationsSettings,
  Inbox: inboxSettings,
  'Speed date': matchSettings,
  Support: supportSettings,
  Moderation: moderationSettings,
  ...verificationSettings,
  Billing: billingSettings,
  Payouts: payoutSettings,
  Finance: financeSettings,
  Affiliates: affiliateSettings,
  Tracking: trackingSettings,
  Media: mediaSettings,
  Orders: orderSettings,
  CCBill: ccbillSettings,
  Epoch: epochSettings,
  'BTCPay Server': btcpaySettings,
  Promotions: promotionsSettings,
  Browsing: browseSettings,
  'AI personas': aiSettings,
  Demo: demoSettings,
};

const REQUIRED_IN_PRODUCTION = [platformSettings.publicUrl, platformSettings.secret];

/** Names every wrong setting at once, before anything is opened. */
export function checkSettings(env: Environment, mode: Mode): void {
  const missing =
    mode === 'production'
      ? REQUIRED_IN_PRODUCTION.filter((setting) => !env[setting.env]?.trim())
      : [];
  refuseFaults([
    ...missing.map((setting) => `${setting.env} is not set. ${setting.about}`),
    ...settingFaults(Object.values(settingGroups), env, mode),
    ...roleFaults(env),
  ]);
}
