import ipaddr from 'ipaddr.js';
import { hasFlag } from '#server/account/index.ts';
import type { ModerationParts } from './parts.ts';
import { moderationSettings } from './settings.ts';

/** Fills in the fields of the current user that say what staff hold against them. */
export function describeWarnings({ platform, account }: ModerationParts): void {
  const vpn = platform
    .settings(moderationSettings)
    .vpnRanges.map((range) => ipaddr.parseCIDR(range));
  account.extendIdentity((_db, { user, ip }) => ({
    user: {
      isOnVpn: ipaddr.isValid(ip) && ipaddr.subnetMatch(ipaddr.process(ip), { vpn }) === 'vpn',
      showFlaggedWarning: hasFlag(user, 'flagged_warning'),
      showFlaggedPromotePPS: hasFlag(user, 'flagged_promote_pps'),
    },
  }));
}
