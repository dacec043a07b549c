import { setup } from 'xstate';
import type { ReturnReason } from '#protocol/orders/rules.ts';
import { effect } from '../unbound.ts';

export interface HeldOrderContext {
  /** The buyer sent a picture, which staff must approve before the model sees it. */
  hasPicture: boolean;
  /** What the model delivers is a file, which staff must approve before it is paid for. */
  deliversFile: boolean;
  deadline: number;
  /** How much longer a delivery that came in time may wait for staff. */
  graceMs: number;
}

export type HeldOrderEvent = { now: number } & (
  | { type: 'order.accept' }
  | { type: 'order.decline' }
  | { type: 'order.cancel' }
  | { type: 'order.deliver' }
  | { type: 'order.overdue' }
  | { type: 'picture.approved' }
  | { type: 'order.struck' }
  | { type: 'delivery.approved' }
  | { type: 'delivery.rejected' }
);

const giveBack = (reason: ReturnReason) =>
  ({
    target: '#heldOrder.returned',
    actions: { type: 'returnTokens', params: { reason } },
  }) as const;

const expire = { 'order.overdue': { guard: 'isPastDeadline', ...giveBack('expired') } } as const;
const deliver = [
  { guard: 'isPastDeadline', ...giveBack('expired') },
  { guard: 'deliversFile', target: 'checking' },
  { target: 'delivered' },
] as const;

/** Runs on the server, as pure steps. */
export const heldOrderMachine = setup({
  types: {
    input: {} as Pick<HeldOrderContext, 'hasPicture' | 'deliversFile'> & {
      now: number;
      holdMs: number;
    },
    context: {} as HeldOrderContext,
    events: {} as HeldOrderEvent,
  },
  guards: {
    hasPicture: ({ context }) => context.hasPicture,
    deliversFile: ({ context }) => context.deliversFile,
    isPastDeadline: ({ context, event }) => event.now >= context.deadline,
    isPastGrace: ({ context, event }) => event.now >= context.deadline + context.graceMs,
  },
  actions: {
    holdTokens: effect(),
    payModel: effect(),
    returnTokens: effect<{ reason: ReturnReason }>(),
    tellModel: effect(),
  },
}).createMachine({
  id: 'heldOrder',
  description:
    'Custom media, snapchat access or a rating. The tokens are held until it is delivered.',
  context: ({ input: { now, holdMs, ...kind } }) => ({
    ...kind,
    deadline: now + holdMs,
    graceMs: holdMs,
  }),
  initial: 'placed',
  on: { 'order.struck': giveBack('unapproved') },
  states: {
    placed: {
      description: "The price leaves the buyer's wallet, and reaches nobody yet.",
      entry: 'holdTokens',
      always: [{ guard: 'hasPicture', target: 'screening' }, { target: 'requested' }],
    },
    screening: {
      description: "Staff review the buyer's picture. The model knows nothing of the order yet.",
      on: { ...expire, 'picture.approved': 'requested', 'order.cancel': giveBack('cancelled') },
    },
    requested: {
      description: 'It is in the model’s queue, and the buyer can still take it back.',
      entry: 'tellModel',
      on: {
        ...expire,
        'order.accept': 'accepted',
        'order.deliver': deliver,
        'order.decline': giveBack('declined'),
        'order.cancel': giveBack('cancelled'),
      },
    },
    accepted: {
      description: 'The model is working on it, so the buyer can no longer take it back.',
      on: { ...expire, 'order.deliver': deliver, 'order.decline': giveBack('declined') },
    },
    checking: {
      description:
        'Staff review what was delivered. If they turn it down, the model may try again.',
      on: {
        'delivery.approved': 'delivered',
        'delivery.rejected': 'accepted',
        'order.overdue': { guard: 'isPastGrace', ...giveBack('expired') },
      },
    },
    delivered: {
      description: 'The buyer has it, and the model is paid.',
      type: 'final',
      entry: 'payModel',
    },
    returned: { description: 'The buyer has every token back.', type: 'final' },
  },
});
