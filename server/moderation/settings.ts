import ipaddr from 'ipaddr.js';
import * as z from 'zod/mini';
import { rateSetting } from '#server/platform/limiter.ts';
import { defineSettings, kinds, type Setting } from '#server/platform/settings.ts';

const period = (name: string, about: string, standard: number): Setting<number> => ({
  env: `FOOTLIGHT_${name}`,
  about,
  schema: kinds.integer(1, 100_000),
  default: String(standard),
});

export const moderationSettings = defineSettings({
  kickMinutes: period('KICK_MINUTES', 'How long a kick keeps someone out of a room.', 10),
  silenceMinutes: period('SILENCE_MINUTES', "How long a moderator's silence lasts.", 360),
  autosilenceMinutes: period(
    'AUTOSILENCE_MINUTES',
    'How long flooding or a blocked term silences someone.',
    60,
  ),
  floodRate: rateSetting(
    'FLOOD',
    'Chat lines that may be refused as too fast before their sender is autosilenced.',
    '10/60',
  ),
  reportRate: rateSetting(
    'REPORT',
    'Reports and takedown requests per account, or per address for guests.',
    '30/3600',
    '600/3600',
  ),
  vpnRanges: {
    env: 'FOOTLIGHT_VPN_RANGES',
    about: 'Address ranges, such as 203.0.113.0/24, whose visitors are marked `isOnVpn`.',
    schema: kinds.list.check(
      z.refine(
        (ranges) => ranges.every((range) => ipaddr.isValidCIDR(range)),
        'expected ranges in CIDR form',
      ),
    ),
  },
  urgentHours: period(
    'CASE_URGENT_HOURS',
    'The deadline for a case about a suspected minor or a person in danger.',
    1,
  ),
  consentHours: period(
    'CASE_CONSENT_HOURS',
    'The deadline for a case about content shared without consent. It runs through weekends.',
    48,
  ),
  caseDays: period('CASE_DAYS', 'The deadline for any other case, and for an appeal.', 7),
  holdDays: period('LEGAL_HOLD_DAYS', 'How long a legal hold lasts.', 366),
  evidenceDays: period(
    'EVIDENCE_DAYS',
    'How long evidence is kept, and a decision can be appealed, after a case closes.',
    90,
  ),
});
