import { sql, type SelectQueryBuilder } from 'kysely';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { personaList, PERSONAS_PER_PAGE, type Persona } from '#protocol/ai/records.ts';
import { aiRefusals } from '#protocol/ai/refusals.ts';
import { aiRoutes } from '#protocol/ai/routes.ts';
import { pathOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { findUser, isAdmin, isSuspended, type Visitor } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import { withMetadata } from './marking.ts';
import type { AiParts } from './parts.ts';
import type { Provider } from './provider.ts';
import { aiSettings } from './settings.ts';
import type { PersonaRow } from './tables.ts';

const GENDERS = { all: undefined, girls: 'f', men: 'm', trans: 't' } as const;

export type Shown = PersonaRow & { botOf: string | null };

/** Who may see which persona. Without a provider, nobody sees any. */
export interface Personas {
  /** `toChat` also asks for a verified age, and that a bot's model would let the visitor chat. */
  require: (
    db: Reader,
    visitor: Visitor,
    which: string | number,
    toChat?: boolean,
  ) => Promise<Shown>;
  describe: (row: Shown, visitor: Visitor) => Persona;
}

export function createPersonas(
  { platform, account, access }: AiParts,
  provider?: Provider,
): Personas {
  const { db, files, clock } = platform;
  const { messagePrice, imagePrice } = platform.settings(aiSettings);

  /** A bot exists only for those to whom its model does. */
  function visibleTo(
    reader: Reader,
    visitor: Visitor,
  ): SelectQueryBuilder<Tables, 'ai_personas', Shown> {
    if (!provider) throw aiRefusals.ai_off();
    if (isSuspended(visitor.user, clock.now())) throw accessRefusals.suspended();
    const botOf = sql<string | null>`(
      select username from users where users.id = model_id and ${access.listable(visitor)})`;
    return reader
      .selectFrom('ai_personas')
      .selectAll()
      .select(botOf.as('botOf'))
      .where(sql<boolean>`(${access.scopeOf(visitor).hasMedia} or not nsfw)`)
      .where(sql<boolean>`(model_id is null or ${botOf} is not null)`);
  }

  const require: Personas['require'] = async (reader, visitor, which, toChat) => {
    const row = await visibleTo(reader, visitor)
      .where(
        typeof which === 'number'
          ? sql<boolean>`id = ${which}`
          : sql<boolean>`lower(username) = ${which.toLowerCase()}`,
      )
      .executeTakeFirst();
    // Admins try a persona out before they show it.
    if (!row || !(row.is_active || (row.model_id === null && isAdmin(visitor.user))))
      throw aiRefusals.persona_not_found();
    if ((toChat || row.nsfw) && access.needsAgeCheck(visitor))
      throw accessRefusals.age_verification_required();
    const model = toChat && row.model_id !== null && (await findUser(reader, row.model_id));
    const denial = model && (await access.denial(reader, visitor, model, 'tip'));
    if (denial) throw accessRefusals[denial]();
    return row;
  };

  const describe: Personas['describe'] = (row, visitor) => {
    const { username, portrait_file: v } = row;
    const isOwn = row.model_id === null ? isAdmin(visitor.user) : row.model_id === visitor.user?.id;
    const hasPortrait = v !== null && !access.needsAgeCheck(visitor);
    return {
      ...{ ...row, displayName: row.display_name, isAi: true },
      pictureUrl: hasPortrait
        ? pathOf(aiRoutes.portrait, { params: { username }, query: { v } })
        : null,
      messagePrice: isOwn ? 0 : messagePrice,
      imagePrice: provider?.makesPictures && row.appearance ? (isOwn ? 0 : imagePrice) : null,
    };
  };

  account.router.handle(
    aiRoutes.browse,
    async ({ visitor, params, query: { p, sort, ...query } }) => {
      const list = personaList.safeParse(params.url).data;
      if (!list) throw shellRefusals.not_found();
      const [gender, nsfw] = [GENDERS[list], query.nsfw && !access.needsAgeCheck(visitor)];
      const found = visibleTo(db.root, visitor)
        .where('is_active', '=', true)
        .$if(!nsfw, (all) => all.where('nsfw', '=', false))
        .$if(gender !== undefined, (all) => all.where('gender', '=', gender ?? null));
      const orders = { popular: sql`-delivered`, new: sql`-id`, name: sql`lower(display_name)` };
      const rows = await found
        .orderBy(orders[sort])
        .orderBy('id')
        .limit(PERSONAS_PER_PAGE)
        .offset((p - 1) * PERSONAS_PER_PAGE)
        .execute();
      const counted = found.clearSelect().select(sql<number>`count(*)`.as('totalCount'));
      return {
        ...{ ...OK, ...(await counted.executeTakeFirstOrThrow()), nsfw },
        userList: rows.map((row) => describe(row, visitor)),
        perPageCount: PERSONAS_PER_PAGE,
      };
    },
  );

  account.router.handle(aiRoutes.portrait, async ({ visitor, params, reply }) => {
    const { portrait_file } = await require(db.root, visitor, params.username);
    if (access.needsAgeCheck(visitor)) throw accessRefusals.age_verification_required();
    const jpeg = portrait_file && (await files.get(portrait_file));
    if (!jpeg) throw shellRefusals.not_found();
    reply.header('cache-control', 'private, max-age=300');
    return withMetadata(jpeg);
  });

  return { require, describe };
}
