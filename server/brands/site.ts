import { paletteCss } from '#protocol/brands/palette.ts';
import { brandRoutes, NON_NUDE_TAG, pictureUrl } from '#protocol/brands/routes.ts';
import { pathOf } from '#protocol/route.ts';
import type { SiteConfig } from '#protocol/shell/routes.ts';
import type { Scope } from '#server/access/index.ts';
import type { Brand } from './directory.ts';

export const stylesOf = (brand: Brand): string => paletteCss(brand) + brand.custom_css;
export const stylesVersionOf = ({ id, revision }: Brand): string => `${id}.${revision}`;

/** What a brand lets its visitors see. */
export function scopeOf(brand: Brand): Scope {
  const isNiche = brand.variant === 'niche';
  return {
    genders: isNiche ? brand.genders : [],
    anyTagOf: isNiche ? brand.tags : [],
    everyTagOf: brand.is_non_nude ? [NON_NUDE_TAG] : [],
    hasMedia: !brand.is_non_nude && !brand.hide_explicit,
    hasPictures: !brand.hide_explicit,
    listsLivePictures: !brand.hide_explicit && !brand.show_offline_pic_on_browse_page,
  };
}

/** The fields of the site's configuration that a brand decides. */
export function configOf(brand: Brand, mainUrl: string): Partial<SiteConfig> {
  const logo_path = pictureUrl(brand.logo);
  const ownership = {
    is_whitelabel: brand.domain !== new URL(mainUrl).hostname,
    owner_webmaster_username: brand.owner || null,
  };
  return {
    site: {
      ...ownership,
      display_name: brand.display_name,
      domain_name: brand.domain,
      variant: brand.variant,
      is_non_nude: brand.is_non_nude,
      main_domain_url: mainUrl,
      // The answer's schema picks the fields. Lower renditions are made for every site.
      custom_settings: { ...brand, logo_path, wl_transcode: true },
    },
    theme: {
      ...{ ...brand, ...ownership },
      css_url: pathOf(brandRoutes.styles, { query: { v: stylesVersionOf(brand) } }),
      favicon_url: pictureUrl(brand.favicon),
    },
    customLogo: logo_path,
    ...(brand.support_email && { supportEmail: brand.support_email }),
    ...((brand.is_non_nude || brand.hide_explicit) && { isRatingsEnabled: false }),
  };
}
