import * as z from 'zod/mini';
import { bannerPlace, customSettings, theme, variant } from '../brands/site.ts';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import { trackingConfig } from '../tracking/config.ts';

const optionalText = z.nullable(z.string());

/** A part of the product that is off on this server, and how to turn it on. */
export const missingPart = z.object({
  part: z.enum(['ffmpeg', 'mediaWorker', 'mail', 'geoip', 'ageCheck', 'biller']),
  effect: z.string(),
  remedy: z.string(),
});
export type MissingPart = z.output<typeof missingPart>;

export const siteConfig = z.object({
  site: z.object({
    display_name: z.string(),
    domain_name: z.string(),
    variant,
    is_whitelabel: z.boolean(),
    is_non_nude: z.boolean(),
    main_domain_url: z.string(),
    owner_webmaster_username: optionalText,
    custom_settings: customSettings,
  }),
  /** Null on a domain without a brand. */
  theme: z.nullable(theme),
  /** The kinds of page for which this site has a banner today. */
  bannerPlaces: z.array(bannerPlace),
  csrf: z.string(),
  /** The client build that this server serves. `hash` is the same build's id alone. */
  version: z.string(),
  hash: z.string(),
  customLogo: optionalText,
  customSpecialOfferParams: optionalText,
  discordUrl: optionalText,
  promo_offer_img: optionalText,
  recaptchaPublicKey: optionalText,
  recaptchaScriptUrl: z.optional(z.string()),
  oauthAvailable: z.object({ facebook: z.boolean(), google: z.boolean() }),
  arePromoProductsEnabled: z.object({ freeTokensProduct: z.boolean(), wheelProduct: z.boolean() }),
  isFlingSubdomain: z.boolean(),
  isRatingsEnabled: z.boolean(),
  isUsingDevDb: z.boolean(),
  /** An AI provider is set. */
  hasAi: z.boolean(),
  isVideoStuckSurveyEnabled: z.boolean(),
  approvedTagSlugs: z.array(z.string()),
  csStreamStatus: z.enum(['ok', 'degraded', 'down']),
  bbPost: optionalText,
  supportEmail: z.string(),
  /** Null on a site with no tracker. */
  tracking: z.nullable(trackingConfig),
  /** Empty outside the demo, except for admins. */
  missingParts: z.array(missingPart),
  /** Null outside the demo. */
  demo: z.nullable(
    z.object({
      password: z.string(),
      accounts: z.array(z.object({ username: z.string(), about: z.string() })),
    }),
  ),
});
export type SiteConfig = z.output<typeof siteConfig>;

const shortText = z.string().check(z.maxLength(2000));

export const shellRoutes = {
  siteConfig: route({
    method: 'GET',
    path: '/site_config',
    summary: 'Describes the site, sets the CSRF cookie and gives its token.',
    access: 'anyone',
    limit: 'read',
    query: z.object({
      id: z.optional(shortText),
      ssr: z.optional(shortText),
      custom_promo_test: z.optional(shortText),
    }),
    response: siteConfig,
  }),
  profileFile: route({
    method: 'GET',
    path: '/files/profiles/:userId/:name',
    summary: "A model's avatar, offline picture or offline video. Honours a byte range.",
    access: 'anyone',
    limit: 'none',
    params: z.object({ userId: z.string().check(z.regex(/^\d{1,15}$/)), name: shortText }),
    response: 'application/octet-stream',
  }),
  logCrash: route({
    method: 'POST',
    path: '/log/react-error',
    summary: 'Records a render crash, and gives a code that finds it in the log.',
    access: 'anyone',
    limit: 'log',
    body: z.object({
      clientVersion: shortText,
      errorMessage: shortText,
      stack: z.string().check(z.maxLength(20_000)),
      time: z.union([shortText, z.number()]),
      url: shortText,
    }),
    response: z.extend(ok, { code: z.string() }),
  }),
  logSocketFailure: route({
    method: 'POST',
    path: '/log/frontend-ws-fail',
    summary: 'Records that a lobby socket stayed down for ten seconds.',
    access: 'anyone',
    limit: 'log',
    body: z.object({ server: shortText }),
    response: ok,
  }),
};
