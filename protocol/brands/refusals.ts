import { defineRefusals } from '../refusal.ts';

export const brandRefusals = defineRefusals({
  brand_domain_taken: [409, 'That domain already has a brand.'],
  brand_changed: [409, 'Someone else has changed this brand. Open it again.'],
  brand_owner_unknown: [400, 'No account has that username.'],
  brand_niche_empty: [400, 'Choose the genders or the tags that make up the niche.'],
  brand_variant_off: [400, 'That section is switched off on this server. Set {{setting}} first.'],
  brand_css_unreadable: [400, 'Line {{line}} is not valid CSS.'],
  brand_css_loads: [
    400,
    'Line {{line}} loads a file. Only pictures in a data: address are allowed.',
  ],
  site_picture_unreadable: [400, 'Choose a PNG, JPEG, WebP or GIF picture.'],
  site_picture_too_large: [413, 'Choose a picture of at most {{megabytes}} MB.'],
  site_picture_gone: [400, 'That picture is no longer here. Choose it again.'],
  banner_days_reversed: [400, 'The last day comes before the first.'],
  banner_brand_gone: [400, 'That brand no longer exists.'],
});
