import { sql, type Updateable } from 'kysely';
import { exchangeMachine, type ExchangeEvent } from '#machines/ai/exchange.machine.ts';
import { aiEvents } from '#protocol/ai/events.ts';
import type { ExchangeState } from '#protocol/ai/records.ts';
import { aiRefusals } from '#protocol/ai/refusals.ts';
import { spendRefusal } from '#server/ledger/index.ts';
import { MINUTE, SECOND } from '#server/platform/clock.ts';
import { afterCommit, type Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import { channels } from '#server/platform/outbox.ts';
import { firstStep, step, type Step } from '#server/platform/step.ts';
import type { AiParts } from './parts.ts';
import { speaksOfSelfHarm } from './prompts.ts';
import { aiSettings } from './settings.ts';
import type { ExchangeRow } from './tables.ts';

type Taken = Step<typeof exchangeMachine>;
type Asked = Pick<ExchangeRow, 'persona_id' | 'user_id' | 'kind' | 'message' | 'tokens'>;

/** The rows of exchanges, and the only code that moves their chart and their tokens. */
export interface Exchanges {
  /** Throws the refusal of a member who cannot pay, or who is still waiting for an answer. */
  open: (tx: Tx, asked: Asked) => Promise<ExchangeRow>;
  /** False if the exchange has moved on, as after its deadline. Nothing is changed then. */
  send: (
    tx: Tx,
    id: number,
    event: ExchangeEvent,
    change?: Updateable<Tables['ai_exchanges']>,
  ) => Promise<boolean>;
  tell: (tx: Tx, row: Pick<ExchangeRow, 'user_id' | 'persona_id'>) => void;
}

const columnsOf = ({ state, context }: Taken) => ({
  state: state as ExchangeState,
  context: JSON.stringify(context),
  deadline_at: context.deadlineMs === null ? null : new Date(context.deadlineMs),
});

export function createExchanges(
  { platform, ledger }: AiParts,
  generate: (row: ExchangeRow) => void,
): Exchanges {
  const { db, clock, outbox, jobs } = platform;
  const { reminderMinutes } = platform.settings(aiSettings);

  const tell: Exchanges['tell'] = (tx, { user_id, persona_id }) =>
    outbox.publish(tx, channels.user(user_id), aiEvents.update, { persona_id });

  async function perform(tx: Tx, row: ExchangeRow, { effects }: Taken): Promise<void> {
    const { tokens } = row;
    const about = { userId: row.user_id, type: 'ai', hold: `ai ${row.id}` };
    for (const { type } of effects) {
      if (type === 'askProvider') afterCommit(tx, () => generate(row));
      if (type === 'holdTokens' && tokens > 0) {
        const [outcome] = await ledger.post(tx, [{ ...about, kind: 'hold', tokens }]);
        if (outcome && !outcome.ok) throw spendRefusal(outcome.refusal);
      }
      if (type === 'captureTokens') {
        const { model_id } = await tx
          .updateTable('ai_personas')
          .set({ delivered: sql`delivered + 1` })
          .where('id', '=', row.persona_id)
          .returning('model_id')
          .executeTakeFirstOrThrow();
        const shares = model_id === null ? [] : ledger.sharesOf('ai', model_id);
        if (tokens > 0) await ledger.mustPost(tx, { ...about, kind: 'capture', tokens, shares });
      }
      if ((type === 'captureTokens' || type === 'returnTokens') && tokens > 0)
        await ledger.mustPost(tx, { ...about, kind: 'release' });
    }
    tell(tx, row);
  }

  const send: Exchanges['send'] = async (tx, id, event, change) => {
    const found = tx.selectFrom('ai_exchanges').selectAll().where('id', '=', id).forUpdate();
    const row = await found.executeTakeFirst();
    const taken = row && step(exchangeMachine, row, event);
    if (!row || !taken?.isAccepted) return false;
    const columns = { ...change, ...columnsOf(taken) };
    await tx.updateTable('ai_exchanges').set(columns).where('id', '=', id).execute();
    await perform(tx, row, taken);
    return true;
  };

  // What a crashed process was waiting for is refunded here.
  jobs.every(30 * SECOND, 'AI deadlines', async () => {
    const due = db.root
      .selectFrom('ai_exchanges')
      .select('id')
      .where('deadline_at', '<=', clock.date());
    for (const { id } of await due.execute())
      await db.transaction((tx) => send(tx, id, { type: 'deadline.checked', nowMs: clock.now() }));
  });

  return {
    send,
    tell,
    async open(tx, asked) {
      const isCrisis = speaksOfSelfHarm(asked.message);
      const first = firstStep(exchangeMachine, { isCrisis, nowMs: clock.now() });
      const lastReminder = await tx
        .selectFrom('ai_exchanges')
        .select('id')
        .where((row) => row.and({ user_id: asked.user_id, persona_id: asked.persona_id }))
        .where((row) => row.and({ reminds: true, is_cleared: false }))
        .where('created_at', '>', clock.date(-reminderMinutes * MINUTE))
        .executeTakeFirst();
      const row = await tx
        .insertInto('ai_exchanges')
        .values({
          ...{ ...asked, ...columnsOf(first), tokens: isCrisis ? 0 : asked.tokens },
          ...{ reminds: !lastReminder, created_at: clock.date() },
        })
        .onConflict((taken) => taken.doNothing())
        .returningAll()
        .executeTakeFirst();
      if (!row) throw aiRefusals.ai_busy();
      await perform(tx, row, first);
      return row;
    },
  };
}
