import { setup } from 'xstate';
import type { Denial } from '#protocol/access/refusals.ts';
import type { ViewerMode } from '#protocol/room/records.ts';
import type { RoomStatus } from '#protocol/room/status.ts';
import { START_SECONDS } from '#protocol/stream/video.ts';
import { effect } from '../unbound.ts';

export interface StreamFacts {
  load: 'loading' | 'ready' | 'error';
  status: RoomStatus;
  mode: ViewerMode;
  /** Why the server will not let this viewer watch. */
  denial: Denial | null;
  /** A guest's free viewing time has run out. */
  hasGuestOverlay: boolean;
}

export type StreamStatusEvent =
  ({ type: 'facts.changed' } & StreamFacts) | { type: 'video.starting' };

const when =
  (holds: (facts: StreamFacts) => boolean) =>
  ({ event }: { event: StreamStatusEvent }): boolean =>
    event.type === 'facts.changed' && holds(event);

export const streamStatusMachine = setup({
  types: {
    events: {} as StreamStatusEvent,
    tags: {} as
      | 'video'
      | 'live'
      | 'away'
      | 'present'
      | 'starting'
      | 'interrupted'
      | 'withheld'
      | 'locked'
      | 'outside',
  },
  guards: {
    hasLoadError: when(({ load }) => load === 'error'),
    isNotReady: when(({ load }) => load === 'loading'),
    needsPassword: when(({ denial }) => denial === 'password_required'),
    // A model's bot is never presented as live.
    isOffline: when(({ status }) => status === 'offline' || status === 'online_ai'),
    hasGuestOverlay: when(({ hasGuestOverlay }) => hasGuestOverlay),
    needsCard: when(({ denial }) => denial === 'cc_required'),
    isBarred: when(({ denial }) => denial !== null && denial !== 'show_in_progress'),
    isPresentWithoutVideo: when(({ status }) => status === 'connected'),
    isOutsideTicketShow: when(({ status, mode }) => status === 'limited' && mode !== 'limited'),
    isOutsidePrivate: when(
      ({ status, mode }) => status === 'private' && mode !== 'private' && mode !== 'spy',
    ),
    isOnStandby: when(({ status }) => status === 'standby'),
    isReconnecting: when(({ status }) => status === 'reconnecting'),
    isOnline: when(({ status }) => status === 'online'),
  },
  delays: { startLimit: START_SECONDS * 1000 },
  actions: { readyPlayer: effect() },
}).createMachine({
  id: 'streamStatus',
  description: 'What a viewer sees where the video goes.',
  type: 'parallel',
  states: {
    status: {
      description: 'Whenever a fact changes, the first rule that fits decides.',
      initial: 'user_loading',
      on: {
        'facts.changed': [
          { guard: 'hasLoadError', target: '.user_error' },
          { guard: 'isNotReady', target: '.user_loading' },
          { guard: 'needsPassword', target: '.password_required' },
          { guard: 'isOffline', target: '.offline' },
          { guard: 'hasGuestOverlay', target: '.guest_overlay' },
          { guard: 'needsCard', target: '.cc_required' },
          { guard: 'isBarred', target: '.barred' },
          { guard: 'isPresentWithoutVideo', target: '.connected' },
          { guard: 'isOutsideTicketShow', target: '.limited' },
          { guard: 'isOutsidePrivate', target: '.private' },
          { guard: 'isOnStandby', target: '.standby' },
          { guard: 'isReconnecting', target: '.reconnecting' },
          { target: '.online' },
        ],
      },
      states: {
        user_error: { description: 'The room could not be loaded.' },
        user_loading: { description: 'The room is loading.' },
        password_required: {
          description: 'The room needs a password.',
          tags: ['withheld', 'locked'],
        },
        offline: { description: 'The model is away. Their picture or video shows.', tags: 'away' },
        guest_overlay: { description: 'A guest must sign up to watch on.', tags: 'withheld' },
        cc_required: { description: 'The room needs a verified card.', tags: 'withheld' },
        barred: {
          description:
            'The viewer’s age is not verified, or they are banned. A 4:3 notice says so.',
          tags: 'withheld',
        },
        connected: { description: 'The model is in the chat, without video.', tags: 'present' },
        limited: {
          description: 'A ticket show is on, and the viewer has no ticket.',
          tags: ['withheld', 'outside'],
        },
        private: {
          description: 'A private show is on, and the viewer is not in it.',
          tags: ['withheld', 'outside'],
        },
        standby: { description: 'The model takes requests, without video.', tags: 'present' },
        reconnecting: {
          description: 'The model’s connection dropped. The player waits for it.',
          tags: ['video', 'interrupted'],
        },
        online: { description: 'The video plays.', tags: ['video', 'live'] },
      },
    },
    preloader: {
      description: 'Whether video has been announced.',
      initial: 'idle',
      states: {
        idle: {
          description: 'No new broadcast is on its way.',
          on: { 'video.starting': { target: 'readying', actions: 'readyPlayer' } },
        },
        readying: {
          description:
            'A broadcast is about to begin. The viewer is told, and the player is fetched.',
          tags: 'starting',
          on: { 'facts.changed': { guard: 'isOnline', target: 'idle' } },
          after: { startLimit: 'idle' },
        },
      },
    },
  },
});
