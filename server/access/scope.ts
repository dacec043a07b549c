import { sql, type RawBuilder, type SqlBool } from 'kysely';
import type { Gender } from '#protocol/account/user.ts';
import type { User } from '#server/account/index.ts';

/** What one domain shows of the site. An empty list rules nothing out. */
export interface Scope {
  genders: Gender[];
  anyTagOf: string[];
  everyTagOf: string[];
  /** The pictures and videos that models upload, and explicit personas. */
  hasMedia: boolean;
  /** Thumbnails, and the pictures of rooms that are offline. */
  hasPictures: boolean;
  /** Whether a list shows what a camera sees, rather than the room's offline picture. */
  listsLivePictures: boolean;
}

export const WHOLE_SITE: Scope = {
  ...{ genders: [], anyTagOf: [], everyTagOf: [] },
  ...{ hasMedia: true, hasPictures: true, listsLivePictures: true },
};

export const isInScope = ({ genders, anyTagOf, everyTagOf }: Scope, model: User): boolean =>
  (genders.length === 0 || genders.some((one) => one === model.gender)) &&
  (anyTagOf.length === 0 || anyTagOf.some((tag) => model.tags.includes(tag))) &&
  everyTagOf.every((tag) => model.tags.includes(tag));

/** {@link isInScope} as a condition on the table `users`. */
export function inScopeSql({ genders, anyTagOf, everyTagOf }: Scope): RawBuilder<SqlBool> {
  const conditions = [
    genders.length > 0 && sql`users.gender = any(${genders}::text[])`,
    anyTagOf.length > 0 && sql`users.tags && ${anyTagOf}::text[]`,
    everyTagOf.length > 0 && sql`users.tags @> ${everyTagOf}::text[]`,
  ].filter((one) => one !== false);
  return conditions.length === 0 ? sql`true` : sql`${sql.join(conditions, sql` and `)}`;
}
