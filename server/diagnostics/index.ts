import { sql } from 'kysely';
import { diagnosticRoutes, type StoredEntry } from '#protocol/diagnostics/routes.ts';
import { scrub, withoutQueries } from '#protocol/diagnostics/scrub.ts';
import { PER_PAGE } from '#protocol/ledger/inputs.ts';
import { OK } from '#protocol/schemas.ts';
import { findUserByName, hasFlag, type Account } from '#server/account/index.ts';
import { DAY, HOUR, MINUTE } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';

export { diagnosticsMigrations } from './tables.ts';

const KEPT_DAYS = 30;
/** So that nobody can fill the disk. */
const KEPT_PER_USER = 2000;

type Entry = Omit<StoredEntry, 'id' | 'created_at'>;

/** What browsers report for troubleshooting. It stays on this server. */
export function createDiagnostics(parts: { platform: Platform; account: Account }): void {
  const { platform, account } = parts;
  const { db, clock, jobs } = platform;

  account.extendIdentity((_db, { user }) =>
    Promise.resolve({ user: { log_console: hasFlag(user, 'remote_logging') } }),
  );

  async function keep(user_id: number, entries: Entry[]): Promise<void> {
    const common = { user_id, created_at: clock.date() };
    await db.root
      .insertInto('client_logs')
      .values(entries.map((entry) => ({ ...entry, ...common, text: scrub(entry.text) })))
      .execute();
    await sql`
      delete from client_logs where user_id = ${user_id} and id <= (
        select id from client_logs where user_id = ${user_id}
        order by id desc offset ${KEPT_PER_USER} limit 1)`.execute(db.root);
  }

  /** The last batch, which may say why a private ended, arrives just after it. */
  async function isInPrivate(userId: number): Promise<boolean> {
    const { rows } = await sql`
      select from (
        select kind, ended_at from seats where user_id = ${userId}
        union all
        select seats.kind, ended_at from shows join seats on show_id = shows.id
        where shows.model_id = ${userId}
      ) own where kind = 'private' and (ended_at is null or ended_at > ${clock.date(-MINUTE)}) limit 1`.execute(
      db.root,
    );
    return rows.length > 0;
  }

  account.router.handle(diagnosticRoutes.console, async ({ visitor: { user }, body }) => {
    const entries = body.logs.map((entry): Entry => ({ ...entry, source: 'console', path: null }));
    if (hasFlag(user, 'remote_logging') || (await isInPrivate(user.id)))
      await keep(user.id, entries);
    return OK;
  });

  account.router.handle(diagnosticRoutes.toast, async ({ visitor: { user }, body }) => {
    const text = [body.title, body.content].filter(Boolean).join(': ');
    const path = scrub(withoutQueries(body.url).replace(/#.*/s, ''));
    await keep(user.id, [{ source: 'toast', level: body.appearance, text, path }]);
    return OK;
  });

  account.router.handle(diagnosticRoutes.list, ({ visitor: { user: actor }, query }) =>
    db.transaction(async (tx) => {
      const user = await findUserByName(tx, query.username);
      if (!user) return { ...OK, entries: [], total: 0 };
      await account.audit(tx, { actor, action: 'client_logs.read', subjectId: user.id });
      const rows = await tx
        .selectFrom('client_logs')
        .selectAll()
        .select(sql<number>`count(*) over ()`.as('total'))
        .where('user_id', '=', user.id)
        .orderBy('id', 'desc')
        .limit(PER_PAGE)
        .offset((query.page - 1) * PER_PAGE)
        .execute();
      const entries = rows.map((row) => ({ ...row, created_at: row.created_at.toISOString() }));
      return { ...OK, entries, total: rows[0]?.total ?? 0 };
    }),
  );

  jobs.every(HOUR, 'client logs', async () => {
    const oldest = clock.date(-KEPT_DAYS * DAY);
    await db.root.deleteFrom('client_logs').where('created_at', '<', oldest).execute();
  });
}
