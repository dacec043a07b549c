import type { FastifyRequest } from 'fastify';
import type { CurrentUser, Identity } from '#protocol/account/user.ts';
import { toBit } from '#protocol/schemas.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { hasRole, isAdmin, isSuspended, settingsOf } from './users.ts';
import { withAllRoles, type Visitor, type Visitors } from './visitor.ts';

type Fields = Partial<Omit<Identity, 'user'>> & { user?: Partial<CurrentUser> };
type FieldSource = (db: Reader, visitor: Visitor) => Fields | Promise<Fields>;

export interface Identities {
  describe: (visitor: Visitor, request: FastifyRequest) => Promise<Identity>;
  /** Lets a higher area fill in the fields that it owns, such as the balance. */
  extendIdentity: (source: FieldSource) => void;
}

/** What is true of everyone until the area that owns a field says otherwise. */
const NOTHING_YET = {
  tokens: 0,
  has_purchase: false,
  has_cc: false,
  media_ids: [],
  fanclub_membership_list: [],
  isAutosilenced: false,
  languageList: [],
  lastPayment: null,
  userTracking: null,
  has_fans_subscription: false,
  socialMedia: { amazon: null, bluesky: null, instagram: null, twitter: null },
  pmIsEnabled: false,
  pmUnreadCount: 0,
  isModelLikeWeeklyWinner: false,
  promoSpotSecondsLeft: 0,
  linkedAccounts: [],
} satisfies Fields;

export function createIdentities({ db, clock }: Platform, visitors: Visitors): Identities {
  const sources: FieldSource[] = [];

  function describeUser(visitor: Visitor, request: FastifyRequest): CurrentUser {
    const { name, ip, place } = visitor;
    const user = withAllRoles(visitor);
    const locale = /^[a-z]{2}\b/i.exec(request.headers['accept-language'] ?? '')?.[0] ?? 'en';
    return {
      id: user?.id ?? 0,
      username: name,
      display_name: user?.display_name ?? name,
      email: user?.email ?? null,
      email_confirmed: toBit(user?.email_confirmed ?? false),
      type: user?.type ?? 'guest',
      gender: user?.gender ?? null,
      membership: user?.membership ?? null,
      created_at: user?.created_at.toISOString() ?? null,
      user_roles: user?.roles ?? [],
      flagList: user?.flags ?? [],
      ...{ isOnVpn: false, showFlaggedWarning: false, showFlaggedPromotePPS: false },
      geo: { isoCode: place.country, state: place.state, ip, locale: locale.toLowerCase() },
      country_code: user?.country_code ?? place.country,
      birth_date: user?.birth_date ?? null,
      white_label: user?.home_domain ?? undefined,
      tags: user?.tags ?? [],
      contents: user?.bio ?? '',
      following: [],
      node_token: visitors.nodeTokenFor(visitor),
      notificationUnreadCount: 0,
      ...{
        free_tokens_on_hold: 0,
        fraud_percent: 0,
        isSuperWhale: false,
        vault_wheel: { spins: 0 },
      },
      ...{ has_already_purchased_premium: false, has_devices_with_payments: false },
      ...{ claimedTopUserOffer: false, requires_credit_card_affidavit: false },
      isAdmin: isAdmin(user),
      isSuperAdmin: hasRole(user, 'SUPER_ADMIN'),
      identity_confirmed: user?.compliance_status === 'approved',
      compliance_status: user?.compliance_status ?? 'none',
      suspension_date: isSuspended(user, clock.now())
        ? (user?.suspended_until?.toISOString() ?? null)
        : null,
      compliance_reject_reason: null,
      identity_application: false,
      is_camsoda_terms_accepted: false,
      has2faEnabled: Boolean(user?.two_factor_at),
      two_factor_auth_type: user?.two_factor_at ? 'totp' : null,
      ageVerification: {
        required: true,
        methods: { yoti: 'none', incode: 'none', zendesk: 'none' },
        creditCardRequired: false,
      },
    };
  }

  return {
    extendIdentity: (source) => void sources.push(source),
    async describe(visitor, request) {
      const settings = settingsOf(visitor.user);
      let identity: Identity = {
        ...NOTHING_YET,
        user: describeUser(visitor, request),
        settings,
        has_verified_card: Boolean(visitor.user?.card_verified_at),
        pmAllow: settings.pm_allow,
        blocked_countries: visitor.user?.blocked_countries ?? [],
        blocked_states: visitor.user?.blocked_states ?? [],
      };
      for (const source of sources) {
        const fields = await source(db.root, visitor);
        identity = { ...identity, ...fields, user: { ...identity.user, ...fields.user } };
      }
      return identity;
    },
  };
}
