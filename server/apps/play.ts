import type { Prize } from '#protocol/apps/app.ts';
import { appEvents } from '#protocol/apps/events.ts';
import { appRefusals } from '#protocol/apps/refusals.ts';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import { phrase } from '#protocol/phrase.ts';
import type { Refusal } from '#protocol/refusal.ts';
import type { User } from '#server/account/index.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import type { Tip } from '#server/tips/index.ts';
import type { Devices, NamedAct } from './devices.ts';
import { tellGameEvents } from './game-events.ts';
import {
  installedIn,
  optionsOf,
  runningOf,
  store,
  tellPanels,
  type Installed,
} from './installed.ts';
import { shownName, type AppParts } from './parts.ts';

const DUE_PAGE = 100;

interface Active {
  apps: Installed[];
  /** Then only toys react, and they say and remember nothing. */
  isInShow: boolean;
}

/** Apps react to tips in the transaction that pays them, under the room's lock. */
export function runApps(parts: AppParts, devices: () => Devices | undefined): void {
  const { platform, room, tips, shows, notifications } = parts;
  const { db, clock, random, outbox, jobs } = platform;

  /** A ticket show takes the place of the goal or game, and a paid show's tips are nobody's business. */
  async function activeOf(tx: Tx, modelId: number, installed: Installed[]): Promise<Active> {
    const running = runningOf(installed);
    const open = running.length > 0 ? await shows.desk.openShows(tx, modelId) : undefined;
    if (open?.private?.started_at ?? open?.limited?.started_at)
      return { isInShow: true, apps: running.filter(({ app }) => app.needs?.includes('vibrate')) };
    const apps = running.filter(({ app }) => !open?.limited || app.kind === 'module');
    return { isInShow: false, apps };
  }

  const whyNotDrive = async (tx: Tx, { model_id, app }: Installed): Promise<Refusal | undefined> =>
    app.needs && (await devices()?.whyNot(tx, model_id, app.needs));

  const say = (tx: Tx, { model_id, app }: Installed, lines: string[] = []): void =>
    lines.forEach((line) => room.notice(tx, model_id, app.noticeKind ?? 'app_announcement', line));

  async function award(
    tx: Tx,
    model: User,
    game: Installed,
    { sender }: Tip,
    prize: Prize | null,
  ): Promise<void> {
    const outcome = {
      app_id: game.app_id,
      username: shownName(sender),
      prize: prize?.label ?? null,
    };
    outbox.publish(tx, channels.room(model.id), appEvents.outcome, outcome);
    tellGameEvents(platform, tx, game, outcome);
    if (!prize?.isGolden) return;
    await shows.givePass(tx, model.id, sender.id);
    outbox.publish(tx, channels.room(model.id), appEvents.goldenTicket, outcome);
    const text = phrase`You won a golden ticket to ${model.display_name}’s next ticket show.`;
    await notifications.send(tx, sender.id, { kind: 'money', text, path: `/${model.username}` });
  }

  tips.checkChoicesWith(async (tx, model, { amount, app_data }) => {
    const installed = await installedIn(tx, model.id);
    const option = runningOf(installed)
      .flatMap(optionsOf)
      .find(({ value }) => value === app_data);
    if (!option) return appRefusals.app_choice_unknown({ field: 'app_data' });
    const { apps } = await activeOf(tx, model.id, installed);
    const active = apps.find(({ app_id }) => app_id === option.appId);
    if (!active || (await room.statusOf(tx, model.id)) !== 'online')
      return appRefusals.app_paused();
    const refusal = await whyNotDrive(tx, active);
    if (refusal) return refusal;
    return (option.price ?? amount) === amount
      ? undefined
      : spendRefusals.price_changed({ price: option.price });
  });

  tips.onTips(async (tx, model, paid) => {
    const installed = await installedIn(tx, model.id);
    const moment = { nowMs: clock.now(), below: random.below };
    const changed = new Set<Installed>();
    const acts: NamedAct[] = [];
    const { apps, isInShow } = await activeOf(tx, model.id, installed);
    for (const one of apps) {
      if (!one.app.onTip || (await whyNotDrive(tx, one))) continue;
      for (const tip of paid) {
        const choice = optionsOf(one).find(({ value }) => value === tip.app_data)?.choice;
        const given = {
          name: shownName(tip.sender),
          tokens: tip.tokens,
          choice,
          isPlain: tip.app_data === null,
        };
        const turn = one.app.onTip(one.settings, one.state, given, moment);
        if (turn?.act) acts.push({ ...turn.act, name: given.name });
        if (!turn || isInShow) continue;
        if (turn.state !== one.state) changed.add(one);
        one.state = turn.state;
        say(tx, one, turn.says);
        if (turn.prize !== undefined) await award(tx, model, one, tip, turn.prize);
      }
    }
    if (acts.length > 0) await devices()?.perform(tx, model.id, acts);
    for (const one of changed) await store(tx, one);
    if (changed.size > 0) tellPanels(platform, tx, model.id, installed);
  });

  async function runDue(tx: Tx, modelId: number): Promise<void> {
    await room.lock(tx, modelId);
    const installed = await installedIn(tx, modelId);
    for (const one of runningOf(installed).filter(
      ({ due_at }) => due_at && due_at <= clock.date(),
    )) {
      const turn = one.app.onDue?.(one.settings, one.state, clock.now());
      one.state = turn?.state ?? one.state;
      say(tx, one, turn?.says);
      if (turn?.act && !(await whyNotDrive(tx, one)))
        await devices()?.perform(tx, modelId, [{ ...turn.act, name: '' }]);
      await store(tx, one);
    }
    tellPanels(platform, tx, modelId, installed);
  }

  jobs.every(10 * SECOND, 'room apps', async () => {
    const due = await db.root
      .selectFrom('room_apps')
      .innerJoin('users', 'users.id', 'model_id')
      .select('model_id')
      .where('due_at', '<=', clock.date())
      .where(room.sql.status, '=', 'online')
      .orderBy('due_at')
      .limit(DUE_PAGE)
      .execute();
    for (const { model_id } of due) await db.transaction((tx) => runDue(tx, model_id));
  });
}
