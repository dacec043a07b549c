import { assign, emit, setup } from 'xstate';
import type { TipOption } from '#protocol/apps/events.ts';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import { Refusal } from '#protocol/refusal.ts';
import { DEFAULT_TIP_TOKENS, isTipAmount } from '#protocol/tips/rules.ts';
import { effect, unbound } from '../unbound.ts';

export interface TipInput {
  recipient: string | undefined;
  isGuest: boolean;
  /** Failures are always shown in the dialog. This toasts them as well. */
  toastsFailures: boolean;
  /** The amount that the dialog opens with, if not the usual one. */
  startAmount?: number;
}

export interface TipDraft {
  amount: number;
  comment: string;
  /** What the tip is for, when it was picked in a room app. */
  option?: TipOption;
}

export interface TipContext extends TipInput, TipDraft {
  /** The idempotency key. It lasts until the tip is sent, changed or put away. */
  key: string | undefined;
  error: unknown;
}

export type TipRequest = Pick<TipContext, 'recipient' | 'amount' | 'comment' | 'option' | 'key'>;

export type TipEvent =
  | { type: 'tip.open' }
  | { type: 'tip.edit'; draft: Partial<TipDraft> }
  | { type: 'tip.confirm'; key: string }
  | { type: 'tip.close' };

/** The dialog that mends each refusal. */
const REMEDIES = {
  postpay_card_fail: 'postPayCard',
  over_daily_limit: 'postPayVerify',
  user_daily_limit: 'dailyLowLimit',
} as const;

type Remedy = (typeof REMEDIES)[keyof typeof REMEDIES];

const remedyFor = (error: unknown): Remedy | undefined =>
  error instanceof Refusal ? (REMEDIES as Partial<Record<string, Remedy>>)[error.code] : undefined;

const failure = ({ event }: { event: { error: unknown } }): { error: unknown } => ({
  error: event.error,
});

export const tipMachine = setup({
  types: {
    input: {} as TipInput,
    context: {} as TipContext,
    events: {} as TipEvent,
    emitted: {} as { type: 'tip.needs'; dialog: Remedy | undefined },
    tags: {} as 'open' | 'busy' | 'unsure',
  },
  actors: {
    sendTip: unbound<unknown, TipRequest>(),
    buyTokens: unbound<void, { needTokens: number }>(),
  },
  guards: {
    isGuest: ({ context }) => context.isGuest,
    hasNoRecipient: ({ context }) => !context.recipient,
    isWholeAmount: ({ context }) => isTipAmount(context.amount),
    lacksTokens: (_, { error }: { error: unknown }) => spendRefusals.not_enough_tokens.is(error),
    mayHaveArrived: (_, { error }: { error: unknown }) =>
      !(error instanceof Refusal) || error.httpStatus >= 500,
    hasRemedy: (_, { error }: { error: unknown }) => remedyFor(error) !== undefined,
    shouldToast: ({ context: { error, toastsFailures } }) =>
      toastsFailures &&
      !(spendRefusals.postpay_card_fail.is(error) && error.message === 'Not enough tokens'),
  },
  actions: {
    askToSignUp: effect(),
    toastNoRecipient: effect(),
    toastSent: effect<{ recipient: string | undefined; amount: number }>(),
    toastFailure: effect<{ error: unknown }>(),
    askForRemedy: emit(({ context }) => ({
      type: 'tip.needs' as const,
      dialog: remedyFor(context.error),
    })),
    keepFailure: assign((_, { error }: { error: unknown }) => ({ error })),
    keepFirstKey: assign(({ context, event }) =>
      event.type === 'tip.confirm' ? { key: context.key ?? event.key, error: undefined } : {},
    ),
    forgetAttempt: assign({ key: undefined, error: undefined }),
  },
}).createMachine({
  id: 'tip',
  description: 'A viewer sends tokens to a model, and is never charged twice for one tip.',
  context: ({ input }) => ({
    ...input,
    amount: input.startAmount ?? DEFAULT_TIP_TOKENS,
    comment: '',
    key: undefined,
    error: undefined,
  }),
  initial: 'closed',
  states: {
    closed: {
      description: 'The tip button is in view. A guest who presses it is asked to sign up.',
      entry: ['forgetAttempt', assign({ option: undefined })],
      on: {
        'tip.open': [
          { guard: 'hasNoRecipient', actions: 'toastNoRecipient' },
          { guard: 'isGuest', actions: 'askToSignUp' },
          { target: 'composing' },
        ],
      },
    },
    composing: {
      description: 'The member chooses an amount and a comment, with their balance in view.',
      tags: 'open',
      on: {
        'tip.edit': { actions: [assign(({ event }) => event.draft), 'forgetAttempt'] },
        'tip.confirm': { guard: 'isWholeAmount', target: 'sending', actions: 'keepFirstKey' },
        'tip.close': 'closed',
      },
    },
    sending: {
      description: 'Waiting for the server, which alone decides whether the balance is enough.',
      tags: ['open', 'busy'],
      invoke: {
        id: 'sendTip',
        src: 'sendTip',
        input: ({ context: { recipient, amount, comment, option, key } }) => ({
          recipient,
          amount,
          comment,
          option,
          key,
        }),
        onDone: {
          target: 'closed',
          actions: [
            {
              type: 'toastSent',
              params: ({ context: { recipient, amount } }) => ({ recipient, amount }),
            },
            assign({ comment: '' }),
          ],
        },
        onError: [
          { guard: { type: 'lacksTokens', params: failure }, target: 'buying' },
          {
            guard: { type: 'mayHaveArrived', params: failure },
            target: 'unsure',
            actions: { type: 'keepFailure', params: failure },
          },
          {
            guard: { type: 'hasRemedy', params: failure },
            description: 'A post-pay card or a daily limit is in the way.',
            target: 'refused',
            actions: [{ type: 'keepFailure', params: failure }, 'askForRemedy'],
          },
          { target: 'refused', actions: { type: 'keepFailure', params: failure } },
        ],
      },
    },
    refused: {
      description: 'The dialog says why. There is no toast for a post-pay card that was short.',
      always: [
        {
          guard: 'shouldToast',
          target: 'composing',
          actions: { type: 'toastFailure', params: ({ context }) => ({ error: context.error }) },
        },
        { target: 'composing' },
      ],
    },
    unsure: {
      description: 'The answer was lost. Trying again uses the same key, so it cannot pay twice.',
      tags: ['open', 'unsure'],
      on: {
        'tip.confirm': { target: 'sending', actions: 'keepFirstKey' },
        'tip.close': 'closed',
      },
    },
    buying: {
      description: 'The shop is open. Afterwards the tip is as it was, and waits to be confirmed.',
      invoke: {
        id: 'buyTokens',
        src: 'buyTokens',
        input: ({ context }) => ({ needTokens: context.amount }),
        onDone: 'composing',
        onError: { target: 'composing', actions: { type: 'keepFailure', params: failure } },
      },
    },
  },
});
