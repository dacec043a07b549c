import * as z from 'zod/mini';
import { bit, timestamp } from '../schemas.ts';
import { accountFlag } from './flags.ts';
import type { Settings } from './settings.ts';

export const gender = z.enum(['f', 'm', 'c', 't']);
export type Gender = z.output<typeof gender>;

export const membership = z.nullable(z.enum(['vip', 'super_vip', 'premium']));
export type Membership = z.output<typeof membership>;

export const complianceStatus = z.enum(['none', 'pending', 'approved', 'rejected']);
export type ComplianceStatus = z.output<typeof complianceStatus>;

export const role = z.enum(['ADMIN', 'SUPER_ADMIN', 'SITE_MOD', 'FINANCE', 'STUDIO_OWNER']);
export type Role = z.output<typeof role>;

const checkStatus = z.enum(['none', 'pending', 'approved', 'failed']);
export type CheckStatus = z.output<typeof checkStatus>;

export const geo = z.object({
  isoCode: z.nullable(z.string()),
  state: z.nullable(z.string()),
  ip: z.string(),
  locale: z.string(),
});

const namedStudio = z.object({ id: z.number(), name: z.string(), slug: z.string() });

/** Whoever is asking. A guest has id 0 and a name that starts with `guest_`. */
export const currentUser = z.object({
  id: z.number(),
  username: z.string(),
  display_name: z.string(),
  /** The address of the approved avatar. */
  avatar: z.nullish(z.string()),
  email: z.nullable(z.string()),
  email_confirmed: bit,
  /** Since they last followed a mailing's link. Null if they never have. */
  emailLastClickDaysAgo: z.nullish(z.number()),
  type: z.enum(['guest', 'member', 'model']),
  gender: z.nullable(gender),
  membership,
  created_at: z.nullable(timestamp),
  user_roles: z.array(role),
  flagList: z.array(accountFlag),
  isOnVpn: z.boolean(),
  /** A model has connected a toy, and has yet to say how long and how strongly it may run. */
  show_lovense_duration_modal: z.optional(z.boolean()),
  /** The account is a camera in a house. */
  isVoyeurCam: z.optional(z.boolean()),
  /** The user lives in a house with cameras, or owns one. */
  hasHouse: z.optional(z.boolean()),
  showFlaggedWarning: z.boolean(),
  showFlaggedPromotePPS: z.boolean(),
  geo,
  country_code: z.nullable(z.string()),
  birth_date: z.nullable(z.string()),
  tags: z.array(z.string()),
  contents: z.string(),
  following: z.array(z.object({ followname: z.string() })),
  /** Proves this identity to a socket. */
  node_token: z.string(),
  notificationUnreadCount: z.number(),
  isAdmin: z.boolean(),
  isSuperAdmin: z.boolean(),
  free_tokens_on_hold: z.number(),
  /** This and `isSuperWhale` read 0 and false except to staff. */
  fraud_percent: z.number(),
  isSuperWhale: z.boolean(),
  has_already_purchased_premium: z.boolean(),
  has_devices_with_payments: z.boolean(),
  claimedTopUserOffer: z.boolean(),
  requires_credit_card_affidavit: z.boolean(),
  vault_wheel: z.object({ spins: z.number() }),
  identity_confirmed: z.boolean(),
  compliance_status: complianceStatus,
  /** Only models have these three. */
  is_direct_pay: z.optional(z.boolean()),
  is_studio_pay: z.optional(z.boolean()),
  model_data: z.optional(
    z.object({ has_payment_info: z.boolean(), geo_country: z.nullable(z.string()) }),
  ),
  canAbTest: z.optional(z.boolean()),
  log_console: z.optional(z.boolean()),
  is_affiliate: z.optional(z.boolean()),
  is_studio_owner: z.optional(z.boolean()),
  is_substudio_manager: z.optional(z.boolean()),
  is_aj_studio_super_admin: z.optional(z.boolean()),
  /** The studio that they belong to, own or help to manage. */
  studio: z.optional(
    z.extend(namedStudio, { is_aj_studio: z.boolean(), is_master_studio: z.boolean() }),
  ),
  substudio: z.optional(z.nullable(namedStudio)),
  /** The domain of the white-label that they belong to. */
  white_label: z.optional(z.string()),
  canChargeSpyStartupTip: z.optional(z.boolean()),
  /** When a running suspension ends. */
  suspension_date: z.nullable(timestamp),
  compliance_reject_reason: z.nullable(z.string()),
  /** They have begun an application to appear on camera. */
  identity_application: z.boolean(),
  is_camsoda_terms_accepted: z.boolean(),
  has2faEnabled: z.boolean(),
  two_factor_auth_type: z.nullable(z.literal('totp')),
  ageVerification: z.object({
    required: z.boolean(),
    /** `zendesk` is review by staff. */
    methods: z.object({ yoti: checkStatus, incode: checkStatus, zendesk: checkStatus }),
    creditCardRequired: z.boolean(),
  }),
});
export type CurrentUser = z.output<typeof currentUser>;

/** Every value is a string, except the specification's `twitter` record. */
export const settings = z.record(z.string(), z.unknown()) as unknown as z.ZodMiniType<
  Settings,
  Settings
>;

const socialLink = z.nullable(
  z.object({ url: z.string(), handle: z.string(), username: z.string(), streamIcon: z.boolean() }),
);

export const socialMedia = z.object({
  amazon: socialLink,
  bluesky: socialLink,
  instagram: socialLink,
  twitter: socialLink,
});

/** The answer of `/user/current`: the user, every setting, and the auth payload. */
export const identity = z.object({
  user: currentUser,
  settings,
  tokens: z.number(),
  has_purchase: z.boolean(),
  has_cc: z.boolean(),
  /** A biller has accepted a card of theirs, whether or not it is still on file. */
  has_verified_card: z.boolean(),
  media_ids: z.array(z.number()),
  fanclub_membership_list: z.array(z.object({ modelUsername: z.string(), level: z.string() })),
  blocked_countries: z.array(z.string()),
  blocked_states: z.array(z.string()),
  /** Given only until an admin has opened the site. */
  is_site_closed: z.optional(z.boolean()),
  isAutosilenced: z.boolean(),
  languageList: z.array(z.string()),
  lastPayment: z.nullable(
    z.object({ amount: z.number(), tokens: z.number(), created_at: timestamp }),
  ),
  userTracking: z.nullable(z.object({ advert_id: z.string() })),
  has_fans_subscription: z.boolean(),
  socialMedia,
  pmIsEnabled: z.boolean(),
  pmAllow: z.string(),
  pmUnreadCount: z.number(),
  isModelLikeWeeklyWinner: z.boolean(),
  promoSpotSecondsLeft: z.number(),
  linkedAccounts: z.array(z.string()),
});
export type Identity = z.output<typeof identity>;
