import { assign, setup } from 'xstate';
import type { Purpose } from '#protocol/tracking/rules.ts';
import { effect, unboundActivity } from '../unbound.ts';

export interface ConsentContext {
  /** Undefined until the visitor has answered for every purpose that the site has. */
  allowed: Purpose[] | undefined;
}

export type ConsentEvent =
  | { type: 'consent.choose'; allowed: Purpose[] }
  /** They chose in another tab. */
  | { type: 'consent.changed'; allowed: Purpose[] }
  | { type: 'consent.review' };

const keep = {
  type: 'keep',
  params: ({ context }: { context: ConsentContext }) => ({ allowed: context.allowed ?? [] }),
} as const;

export const consentMachine = setup({
  types: {
    input: {} as ConsentContext,
    context: {} as ConsentContext,
    events: {} as ConsentEvent,
    tags: {} as 'asking',
  },
  actors: { track: unboundActivity<Purpose[]>() },
  guards: {
    isUnanswered: ({ context }) => context.allowed === undefined,
    allowsAny: ({ context }) => Boolean(context.allowed?.length),
  },
  actions: {
    note: assign(({ event }) => ('allowed' in event ? { allowed: event.allowed } : {})),
    keep: effect<{ allowed: Purpose[] }>(),
  },
}).createMachine({
  id: 'consent',
  description: 'Trackers run only for the purposes that the visitor has agreed to.',
  context: ({ input }) => input,
  initial: 'deciding',
  on: { 'consent.changed': { target: '.deciding', actions: 'note' } },
  states: {
    deciding: {
      description: 'The last answer decides.',
      always: [
        { guard: 'isUnanswered', target: 'asking' },
        { guard: 'allowsAny', target: 'tracking' },
        { target: 'refused' },
      ],
    },
    asking: {
      description: 'The question is in view. The site works, and no tracker runs.',
      tags: 'asking',
      on: { 'consent.choose': { target: 'deciding', actions: ['note', keep] } },
    },
    tracking: {
      description: 'The trackers of the allowed purposes run.',
      invoke: { id: 'track', src: 'track', input: ({ context }) => context.allowed ?? [] },
      on: { 'consent.review': 'asking' },
    },
    refused: {
      description: 'No tracker runs, and the visitor is left in peace.',
      on: { 'consent.review': 'asking' },
    },
  },
});
