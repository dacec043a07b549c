import type { Generated } from 'kysely';
import type { BannerDraft } from '#protocol/brands/banners.ts';
import type { BrandDraft } from '#protocol/brands/routes.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    /** Named after their content. */
    site_pictures: {
      name: string;
      bytes: Uint8Array;
      width: number;
      height: number;
      added_at: Date;
    };
    brands: Pick<BrandDraft, 'domain' | 'logo' | 'favicon'> & {
      id: Generated<number>;
      revision: Generated<number>;
      owner_id: number | null;
      settings: Json<Omit<BrandDraft, 'domain' | 'logo' | 'favicon' | 'owner'>>;
    };
    banners: BannerDraft & { id: Generated<number> };
  }
}

export const brandsMigrations: Migrations = {
  '0261_brands': `
    create table site_pictures (
      name text primary key,
      bytes bytea not null,
      width int not null,
      height int not null,
      added_at timestamptz not null
    );

    create table brands (
      id bigint generated always as identity primary key,
      revision int not null default 1,
      domain text not null constraint brands_domain unique,
      logo text constraint brands_logo references site_pictures,
      favicon text constraint brands_favicon references site_pictures,
      owner_id bigint references users,
      settings jsonb not null
    );

    create table banners (
      id bigint generated always as identity primary key,
      title text not null,
      text text not null,
      link text not null,
      picture text constraint banners_picture references site_pictures,
      places text[] not null,
      brand_id bigint constraint banners_brand references brands on delete cascade,
      first_day text not null,
      last_day text not null,
      is_active boolean not null
    );`,
};
