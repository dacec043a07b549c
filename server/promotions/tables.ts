import type { Generated } from 'kysely';
import type { Prize, PromoCode, WheelName } from '#protocol/promotions/routes.ts';
import type { Json, Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    promo_codes: Omit<PromoCode, 'expires_at'> & {
      expires_at: Date | null;
      uses: Generated<number>;
    };
    /** A member's spins of the promo wheel are those granted here, less those in `wheel_spins`. */
    promo_redemptions: { code: string; user_id: number; spins: number; created_at: Date };
    wheels: { name: WheelName; prizes: Json<Prize[]> };
    wheel_spins: {
      id: Generated<number>;
      user_id: number;
      wheel: WheelName;
      tokens: number;
      created_at: Date;
    };
  }
}

export const promotionsMigrations: Migrations = {
  '0141_promotions': `
    create table promo_codes (
      code text primary key,
      tokens integer not null check (tokens >= 0),
      spins integer not null check (spins >= 0),
      max_uses integer,
      uses integer not null default 0,
      expires_at timestamptz,
      is_active boolean not null
    );
    create table promo_redemptions (
      user_id bigint not null references users,
      code text not null references promo_codes,
      spins integer not null,
      created_at timestamptz not null,
      primary key (user_id, code)
    );
    create table wheels (name text primary key, prizes jsonb not null);
    insert into wheels values ('promo', '[]'), ('vault', '[]');
    create table wheel_spins (
      id bigint generated always as identity primary key,
      user_id bigint not null references users,
      wheel text not null references wheels,
      tokens integer not null,
      created_at timestamptz not null
    );
    create index wheel_spins_by_user on wheel_spins (user_id, wheel, id);`,
};
