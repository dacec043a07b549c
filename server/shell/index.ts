import type { FastifyInstance } from 'fastify';
import * as z from 'zod/mini';
import { shellRoutes, type SiteConfig } from '#protocol/shell/routes.ts';
import type { Access } from '#server/access/index.ts';
import { isAdmin, withAllRoles, type Account } from '#server/account/index.ts';
import type { Browse } from '#server/browse/index.ts';
import { domainOf } from '#server/platform/domains.ts';
import type { Platform } from '#server/platform/index.ts';
import { defineSettings, kinds } from '#server/platform/settings.ts';
import type { Stream } from '#server/stream/index.ts';
import { serveClientReports } from './client-reports.ts';
import type { Describer } from './page-facts.ts';
import { serveOperations } from './operations.ts';
import { servePages } from './pages.ts';
import { serveProfileFiles } from './profile-files.ts';
import { serveManifest } from './web-app.ts';

export const shellSettings = defineSettings({
  announcement: {
    env: 'FOOTLIGHT_ANNOUNCEMENT',
    about: 'A line shown at the top of every page.',
    schema: kinds.optionalText,
  },
  supportEmail: {
    env: 'FOOTLIGHT_SUPPORT_EMAIL',
    about: "Whom a suspended user is told to write to. Without it, support at the site's domain.",
    schema: z.optional(z.email()),
  },
  socialImageUrl: {
    env: 'FOOTLIGHT_SOCIAL_IMAGE_URL',
    about: 'The picture in previews of links to the site, 1200 by 630. Without it, our own.',
    schema: z.optional(kinds.url),
  },
  discordUrl: {
    env: 'FOOTLIGHT_DISCORD_URL',
    about: "The address of the site's community, given to clients as `discordUrl`.",
    schema: z.optional(kinds.url),
  },
});

export interface ShellParts {
  platform: Platform;
  http: FastifyInstance;
  account: Account;
  access: Access;
  stream: Stream;
  browse: Browse;
}

export type FixedConfig = Omit<
  SiteConfig,
  'csrf' | 'approvedTagSlugs' | 'csStreamStatus' | 'missingParts'
>;

export interface Shell {
  /** The site's configuration for a request with this Host header. */
  configAt: (host: string | undefined) => FixedConfig;
  /** Says which fields differ from one domain to the next. */
  configureDomainsWith: (configAt: (domain: string) => Partial<FixedConfig>) => void;
  /** Lets a feature give the title and status of its own pages. */
  describeWith: (describer: Describer) => void;
  /** Lets a feature fill in the fields of the site's configuration that it owns. */
  extendConfig: (fields: Partial<SiteConfig>) => void;
}

export async function createShell(parts: ShellParts): Promise<Shell> {
  const { platform, account, stream } = parts;
  const { announcement, supportEmail, discordUrl, socialImageUrl } =
    platform.settings(shellSettings);
  const { hostname } = new URL(platform.url);
  const isDemo = platform.mode === 'demo';

  const describers: Describer[] = [];
  const config: FixedConfig = {
    site: {
      display_name: platform.config.siteName,
      domain_name: hostname,
      variant: 'main',
      is_whitelabel: false,
      is_non_nude: false,
      main_domain_url: platform.url,
      owner_webmaster_username: null,
      custom_settings: {},
    },
    theme: null,
    bannerPlaces: [],
    version: platform.version,
    hash: platform.version.split('+').at(-1) ?? '',
    customLogo: null,
    customSpecialOfferParams: null,
    discordUrl: discordUrl ?? null,
    promo_offer_img: null,
    recaptchaPublicKey: null,
    oauthAvailable: { facebook: false, google: false },
    arePromoProductsEnabled: { freeTokensProduct: false, wheelProduct: false },
    isFlingSubdomain: false,
    isRatingsEnabled: false,
    isUsingDevDb: isDemo,
    hasAi: false,
    isVideoStuckSurveyEnabled: false,
    bbPost: announcement ?? null,
    supportEmail: supportEmail ?? `support@${hostname}`,
    tracking: null,
    demo: null,
  };

  let ofDomain: Parameters<Shell['configureDomainsWith']>[0] | undefined;
  const configAt: Shell['configAt'] = (host) => ({ ...config, ...ofDomain?.(domainOf(host)) });

  account.router.handle(shellRoutes.siteConfig, async ({ visitor, request, reply }) => ({
    ...configAt(request.headers.host),
    csrf: account.visitors.csrfTokenFor(request, reply),
    approvedTagSlugs: await parts.browse.approvedTags(platform.db.root),
    csStreamStatus: stream.health(),
    missingParts: isDemo || isAdmin(withAllRoles(visitor)) ? platform.missingParts : [],
  }));
  serveClientReports(parts);
  serveProfileFiles(parts);
  serveOperations(parts);
  serveManifest(parts.http, configAt);
  await servePages(parts, { describers, configAt, socialImageUrl });

  return {
    configAt,
    configureDomainsWith: (given) => void (ofDomain = given),
    describeWith: (describer) => void describers.push(describer),
    extendConfig: (fields) => void Object.assign(config, fields),
  };
}
