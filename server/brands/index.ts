import { brandRoutes } from '#protocol/brands/routes.ts';
import { BANNER_PLACES } from '#protocol/brands/site.ts';
import { domainOf } from '#server/platform/domains.ts';
import { running, serveBanners } from './banners.ts';
import { openDirectory } from './directory.ts';
import { serveEditing } from './editing.ts';
import type { BrandParts } from './parts.ts';
import { FOR_EVER, servePictures } from './pictures.ts';
import { configOf, scopeOf, stylesOf, stylesVersionOf } from './site.ts';

export { writeBrand } from './editing.ts';
export { addPicture } from './pictures.ts';
export { brandsMigrations } from './tables.ts';

export async function createBrands(parts: BrandParts): Promise<void> {
  const { platform, account, access, shell } = parts;
  const directory = await openDirectory(platform);

  platform.serveDomains(directory.nameAt);
  access.scopeWith((domain) => {
    const brand = directory.brandAt(domain);
    return brand && scopeOf(brand);
  });
  shell.configureDomainsWith((domain) => {
    const brand = directory.brandAt(domain);
    const banners = running(directory, brand, platform.clock.date());
    return {
      ...(brand && configOf(brand, platform.url)),
      bannerPlaces: BANNER_PLACES.filter((one) =>
        banners.some(({ places }) => places.includes(one)),
      ),
    };
  });

  account.router.handle(brandRoutes.styles, ({ query, request, reply }) => {
    const brand = directory.brandAt(domainOf(request.headers.host));
    // Another process may already have a newer one, which this must not be kept as.
    if (brand && query.v === stylesVersionOf(brand)) reply.header('cache-control', FOR_EVER);
    return brand ? stylesOf(brand) : '';
  });
  servePictures(parts);
  serveEditing(parts, directory);
  serveBanners(parts, directory);
}
