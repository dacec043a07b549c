import type { Command } from '#actors/shell/action.ts';
import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { bannerRoutes } from '#protocol/brands/banners.ts';
import { brandRefusals } from '#protocol/brands/refusals.ts';
import { brandRoutes, PICTURE_MEGABYTES, type PictureUse } from '#protocol/brands/routes.ts';

export const loadBrands = loaderOf(brandRoutes.list);
export const saveBrand = commandOf(brandRoutes.save);
export const deleteBrand = commandOf(brandRoutes.remove);

export const loadBanners = loaderOf(bannerRoutes.list);
export const saveBanner = commandOf(bannerRoutes.save);
export const deleteBanner = commandOf(bannerRoutes.remove);

/** Gives the name that the picture is stored under. */
export const addPicture: Command<{ use: PictureUse; file: File }, string> = async (app, given) => {
  const { use, file } = given;
  if (file.size > PICTURE_MEGABYTES * 1024 * 1024)
    throw brandRefusals.site_picture_too_large({ megabytes: PICTURE_MEGABYTES });
  const bytes = new Uint8Array(await file.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return (await app.api(brandRoutes.addPicture, { body: { use, base64 } })).name;
};
