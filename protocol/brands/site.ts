import * as z from 'zod/mini';

/** What a site opens with: all rooms, the AI personas, the ratings, or the rooms of one niche. */
export const variant = z.enum(['main', 'ai', 'ratings', 'niche']);
export type Variant = z.output<typeof variant>;

export const VARIANT_HOMES: Partial<Record<Variant, string>> = {
  ai: '/ai',
  ratings: '/dickometrics',
};

export const BANNER_PLACES = ['browse', 'room', 'media'] as const;
export const bannerPlace = z.enum(BANNER_PLACES);
export type BannerPlace = z.output<typeof bannerPlace>;

const optionalText = z.nullable(z.string());

export const customSettings = z.partial(
  z.object({
    h1_content: z.string(),
    meta_title: z.string(),
    meta_description: z.string(),
    logo_path: optionalText,
    logo_width: z.nullable(z.number()),
    logo_height: z.nullable(z.number()),
    hide_banner: z.boolean(),
    hide_explicit: z.boolean(),
    show_offline_pic_on_browse_page: z.boolean(),
    wl_transcode: z.boolean(),
    analytics_id: z.string(),
  }),
);

/** A colour that is empty is the standard one. */
export const theme = z.object({
  custom_css: z.string(),
  /** The colours and the custom CSS as one style sheet, which the page already links to. */
  css_url: z.string(),
  force_dark_mode: z.boolean(),
  favicon_url: optionalText,
  accent_color: z.string(),
  light_color: z.string(),
  dark_color: z.string(),
  is_allow_affiliate_id: z.boolean(),
  is_whitelabel: z.boolean(),
  owner_webmaster_username: optionalText,
  sitecode: z.string(),
});
