import { sql } from 'kysely';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import type { Refusal } from '#protocol/refusal.ts';
import type { ParsedRequestOf, ResponseOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { tipEvents } from '#protocol/tips/events.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { ANONYMOUS_LEVEL, publicComment, RECENT_TIPS } from '#protocol/tips/rules.ts';
import type { Access } from '#server/access/index.ts';
import { findUser, settingOf, type Member, type User } from '#server/account/index.ts';
import { spendRefusal, type Ledger, type Move } from '#server/ledger/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { decideOnce, type Attempt } from '#server/platform/idempotency.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';
import type { Room } from '#server/room/index.ts';
import { describeEarned } from './reports.ts';

export interface TipAttempt extends Attempt {
  sender: Member;
  body: ParsedRequestOf<typeof tipRoutes.send>['body'];
}

export type TipAnswer = ResponseOf<typeof tipRoutes.send> | Refusal;

/** A tip that has been paid, in a transaction that is still open. */
export interface Tip {
  id: number;
  sender: User;
  tokens: number;
  /** The model's share, in millionths of a token. */
  earned: number;
  type: string;
  comment: string;
  app_data: unknown;
  source_id: string | null;
  created_at: Date;
}

/** Gets a room's tips in their order. If it throws, the tip that it threw for is not paid. */
export type TipReaction = (tx: Tx, model: User, tips: Tip[]) => unknown;

/** Whether the `app_data` of a tip names something on offer, at its price. */
export type ChoiceCheck = (
  tx: Tx,
  model: User,
  body: TipAttempt['body'],
) => Promise<Refusal | undefined>;

export interface TipParts {
  platform: Platform;
  access: Access;
  ledger: Ledger;
  room: Room;
  reactions: TipReaction[];
  choiceChecks: ChoiceCheck[];
}

/** The other types stand for things bought, and only the code that sells those may set them. */
const PLAIN_TIP = 'tip';

/** Some clients send an empty value with every tip. */
const hasChoice = ({ app_data }: TipAttempt['body']): boolean =>
  !['null', '""', '[]', '{}'].includes(JSON.stringify(app_data ?? null));

/** A choice is paid by itself, since the tip before it may have taken it off offer. */
function inRuns(attempts: TipAttempt[]): TipAttempt[][] {
  const runs: TipAttempt[][] = [[]];
  for (const attempt of attempts) {
    if (hasChoice(attempt.body)) runs.push([attempt], []);
    else runs.at(-1)?.push(attempt);
  }
  return runs.filter((run) => run.length > 0);
}

async function store(tx: Tx, model: User, tips: Tip[]): Promise<void> {
  const rows = tips.map(({ sender, ...tip }) => ({
    ...tip,
    model_id: model.id,
    sender_id: sender.id,
  }));
  await sql`
    insert into tips
    select * from jsonb_populate_recordset(null::tips, ${JSON.stringify(rows)}::jsonb)`.execute(tx);
}

/** Sends the model's totals, and any tips that are new. */
export async function tellEarnings(
  { platform, ledger }: TipParts,
  tx: Tx,
  modelId: number,
  tips: Tip[] = [],
): Promise<void> {
  const latest = tips.slice(-RECENT_TIPS).reverse();
  platform.outbox.publish(tx, channels.user(modelId), tipEvents.earnings, {
    ...(await ledger.earningsOf(tx, modelId)),
    tips: latest.map((tip) => describeEarned({ ...tip, sender_name: tip.sender.username })),
  });
}

/** Stores and announces tips that the ledger has paid, and runs their reactions. */
export async function recordTips(parts: TipParts, tx: Tx, model: User, tips: Tip[]): Promise<void> {
  const { outbox } = parts.platform;
  await store(tx, model, tips);
  const audienceOf = await parts.room.audiencesIn(tx, model.id);
  for (const tip of tips) {
    const level = Number(settingOf(tip.sender, 'invisible_mode_level'));
    outbox.publish(
      tx,
      channels.room(model.id),
      tipEvents.received,
      {
        id: tip.id,
        tokens: tip.tokens,
        type: tip.type,
        comment: publicComment(tip),
        receiver_name: model.username,
        sender_name: level >= ANONYMOUS_LEVEL ? '' : tip.sender.username,
        sender_invisible_mode: level,
        created_at: tip.created_at.toISOString(),
      },
      audienceOf(tip.sender.id),
    );
  }
  await tellEarnings(parts, tx, model.id, tips);
  for (const react of parts.reactions) await react(tx, model, tips);
}

async function refusalOf(
  { access, choiceChecks }: TipParts,
  tx: Tx,
  model: User,
  { sender, body }: TipAttempt,
): Promise<Refusal | undefined> {
  const denial = await access.denial(tx, sender, model, 'tip');
  if (denial) return accessRefusals[denial]();
  for (const check of hasChoice(body) ? choiceChecks : []) {
    const refusal = await check(tx, model, body);
    if (refusal) return refusal;
  }
  const isPriceShown = (body.expected_price ?? body.amount) === body.amount;
  return isPriceShown ? undefined : spendRefusals.price_changed({ price: body.amount });
}

async function pay(
  parts: TipParts,
  tx: Tx,
  model: User,
  attempts: TipAttempt[],
): Promise<TipAnswer[]> {
  const { platform, ledger } = parts;
  const answers = new Map<TipAttempt, TipAnswer>();
  for (const attempt of attempts) {
    const refusal = await refusalOf(parts, tx, model, attempt);
    if (refusal) answers.set(attempt, refusal);
  }

  const allowed = attempts.filter((attempt) => !answers.has(attempt));
  const shares = ledger.sharesOf('tip', model.id);
  const outcomes = await ledger.post(
    tx,
    allowed.map(({ userId, body }): Move => ({
      kind: 'spend',
      type: PLAIN_TIP,
      userId,
      tokens: body.amount,
      shares,
    })),
  );

  const tips: Tip[] = [];
  allowed.forEach((attempt, index) => {
    const outcome = outcomes[index];
    if (outcome?.ok === false) answers.set(attempt, spendRefusal(outcome.refusal));
    if (!outcome?.ok || outcome.transferId === null) return;
    const { amount, comment, app_data, source_id } = attempt.body;
    answers.set(attempt, { ...OK, tip_id: outcome.transferId, balance: outcome.balance });
    tips.push({
      id: outcome.transferId,
      sender: attempt.sender.user,
      tokens: amount,
      earned: outcome.earned,
      type: PLAIN_TIP,
      comment: comment?.replace(/[\s\p{Control}]+/gu, ' ').trim() ?? '',
      app_data: hasChoice(attempt.body) ? app_data : null,
      source_id: source_id?.toString() ?? null,
      created_at: platform.clock.date(),
    });
  });

  if (tips.length > 0) await recordTips(parts, tx, model, tips);
  return attempts.flatMap((attempt) => answers.get(attempt) ?? []);
}

/** Decides a room's waiting tips together, in the same few statements however many they are. */
export async function decideTips(
  parts: TipParts,
  tx: Tx,
  modelId: number,
  attempts: TipAttempt[],
): Promise<TipAnswer[]> {
  // Another process may have a batch for this room too, and reactions must see one order of tips.
  await sql`select pg_advisory_xact_lock(hashtextextended(${channels.room(modelId)}, 0))`.execute(
    tx,
  );
  const model = await findUser(tx, modelId);
  if (!model) throw accessRefusals.room_not_found();
  const now = parts.platform.clock.date();
  return decideOnce(tx, { route: tipRoutes.send, attempts, now }, async (fresh) => {
    const answers: TipAnswer[] = [];
    for (const run of inRuns(fresh)) answers.push(...(await pay(parts, tx, model, run)));
    return answers;
  });
}
