import type { StoredBanner } from '#protocol/brands/banners.ts';
import { BLANK_BRAND, type BrandDraft } from '#protocol/brands/routes.ts';
import { busRecovered, topic } from '#server/platform/bus.ts';
import { MINUTE } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';

const brandsChanged = topic<null>('brands.changed');

export interface Brand extends BrandDraft {
  id: number;
  revision: number;
  logo_width: number | null;
  logo_height: number | null;
}

/** Brands and banners are kept in memory, as every request asks for its domain's. */
export interface Directory {
  /** Of the domain's own brand. */
  nameAt: (domain: string) => string | undefined;
  /** A domain without a brand is served as the main domain, which may have none either. */
  brandAt: (domain: string | undefined) => Brand | undefined;
  banners: () => StoredBanner[];
  /** Runs the transaction, and then has every process read the tables again. */
  change: <Result>(work: (tx: Tx) => Promise<Result>) => Promise<Result>;
}

export async function readBrands(db: Reader): Promise<Brand[]> {
  const rows = await db
    .selectFrom('brands')
    .leftJoin('users', 'users.id', 'brands.owner_id')
    .leftJoin('site_pictures', 'site_pictures.name', 'brands.logo')
    .selectAll('brands')
    .select(['username', 'width as logo_width', 'height as logo_height'])
    .orderBy('domain')
    .execute();
  return rows.map(({ settings, username, ...row }) => ({
    ...{ ...BLANK_BRAND, ...settings, ...row },
    owner: username ?? '',
  }));
}

export const readBanners = (db: Reader): Promise<StoredBanner[]> =>
  db.selectFrom('banners').selectAll().orderBy('id', 'desc').execute();

export async function openDirectory({ db, bus, jobs, url }: Platform): Promise<Directory> {
  const mainDomain = new URL(url).hostname;
  let brands = new Map<string, Brand>();
  let banners: StoredBanner[] = [];

  async function load(): Promise<void> {
    brands = new Map((await readBrands(db.root)).map((brand) => [brand.domain, brand]));
    banners = await readBanners(db.root);
  }
  await load();
  const reload = jobs.every(MINUTE, 'brands', load);
  bus.subscribe(brandsChanged, reload.run);
  bus.subscribe(busRecovered, reload.run);

  return {
    nameAt: (domain) => brands.get(domain)?.display_name,
    brandAt: (domain = '') => brands.get(domain) ?? brands.get(mainDomain),
    banners: () => banners,
    async change(work) {
      const result = await db.transaction(work);
      await reload.run();
      bus.publish(brandsChanged, null);
      return result;
    },
  };
}
