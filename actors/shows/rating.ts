import { fromCallback, type EventObject } from 'xstate';
import { stopAll } from '#actors/room/socket.ts';
import type { Command } from '#actors/shell/action.ts';
import type { App, Unsubscribe } from '#actors/shell/app.ts';
import { recall, remember } from '#actors/shell/storage.ts';
import {
  isReminderDue,
  ratingPromptMachine,
  type RatingPromptEvent,
} from '#machines/shows/rating-prompt.machine.ts';
import { billingEvents } from '#protocol/billing/events.ts';
import { showEvents } from '#protocol/shows/events.ts';
import type { Rating } from '#protocol/shows/records.ts';
import { showRoutes, type RatingMode } from '#protocol/shows/routes.ts';
import type { ShowRoom } from './room.ts';

const REMINDED = 'ratingRemindedAt';
/** The next page closes whatever dialog is open when it arrives. */
const AFTER_LEAVING_MS = 800;

export const rate: Command<{ username: string; mode: RatingMode; rating: Rating }> = (
  app,
  { username, ...body },
) => app.api(showRoutes.rate, { params: { username }, body });

function remindOnLeaving(room: ShowRoom): Unsubscribe {
  const { app } = room;
  const { pathname } = location;
  let visit = room.record();
  let tippedSince = 0;
  const stopHearing = stopAll([
    room.watch(
      ({ authUser }) => authUser,
      (_, record) => ([visit, tippedSince] = [record, 0]),
    ),
    app.onLobbyEvent(billingEvents.tokens, ({ type, token_change }) => {
      if (type === 'tip') tippedSince -= token_change;
    }),
  ]);
  return () => {
    stopHearing();
    if (!visit?.authUser || location.pathname === pathname) return;
    const { authUser, user } = visit;
    const isDue = isReminderDue({
      recentSpend: authUser.recentSpend + tippedSince,
      hasRatedToday: authUser.rateToday !== 'RATE_NO',
      sinceReminderMs: Date.now() - Number(recall(REMINDED)),
    });
    if (isDue) setTimeout(() => remind(app, user), AFTER_LEAVING_MS);
  };
}

function remind(app: App, { username, displayName }: { username: string; displayName: string }) {
  if (app.modals.getSnapshot().context.modal || app.identity().user.id === 0) return;
  remember(REMINDED, Date.now());
  app.openModal({ name: 'ratingReminder', username, displayName });
}

const hear = (room: ShowRoom, send: (event: RatingPromptEvent) => void): Unsubscribe =>
  stopAll([
    room.hear(showEvents.end, ({ receipt }) => send({ type: 'receipt.issued', receipt })),
    room.watch(
      // A moderator who looks in has bought nothing to rate.
      ({ mode, limited }) => (mode === 'limited' && !limited?.purchased_ticket ? 'public' : mode),
      (mode, { limited }) => {
        const refundMinutes = limited?.refund_joined_minute_before_end ?? 0;
        send({ type: 'mode.changed', mode, refundMinutes, nowMs: Date.now() });
      },
    ),
    remindOnLeaving(room),
  ]);

export const bindRatingPrompt = (room: ShowRoom): typeof ratingPromptMachine =>
  ratingPromptMachine.provide({
    actors: { hearModes: fromCallback<EventObject, void>(({ sendBack }) => hear(room, sendBack)) },
  });
