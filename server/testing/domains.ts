import { BLANK_BRAND, brandRoutes, type BrandDraft } from '#protocol/brands/routes.ts';
import { CSRF_HEADER } from '#protocol/route.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';
import type { SiteClient } from '../platform/client.ts';
import type { TestSite } from './site.ts';

export const saveBrand = (
  admin: SiteClient,
  fields: Partial<BrandDraft> & { id?: number; revision?: number },
): Promise<{ id: number }> =>
  admin.call(brandRoutes.save, { body: { ...BLANK_BRAND, display_name: 'Moonrise', ...fields } });

/** Asks the site as this client would under another Host header, which `fetch` cannot set. */
export async function askAt(
  site: TestSite,
  host: string,
  client: SiteClient,
  url: string,
  payload?: object,
) {
  const { csrf } = await client.call(shellRoutes.siteConfig, { query: {} });
  return site.http.inject({
    ...{ url, payload, method: payload ? 'POST' : 'GET' },
    headers: { host, [CSRF_HEADER]: csrf },
    cookies: Object.fromEntries(client.cookies),
  });
}
