import { defineSettings, kinds } from '#server/platform/settings.ts';

export const accountSettings = defineSettings({
  loginDays: {
    env: 'FOOTLIGHT_LOGIN_DAYS',
    about: 'How long a login lasts.',
    schema: kinds.integer(1, 400),
    default: '30',
  },
  partnerDomains: {
    env: 'FOOTLIGHT_PARTNER_DOMAINS',
    about: 'The other domains that a logout or a redirect key may lead to.',
    schema: kinds.list,
  },
  linksForAll: {
    env: 'FOOTLIGHT_LINKED_ACCOUNTS_FOR_ALL',
    about: 'Whether everyone may link accounts, or only those with the flag linked_accounts.',
    schema: kinds.flag,
    default: 'true',
  },
  geoipFiles: {
    env: 'FOOTLIGHT_GEOIP_FILES',
    about:
      'A city-level MMDB file, or two: for IPv4, then IPv6. Without it, the bundled DB-IP Lite is used.',
    schema: kinds.list,
  },
});
