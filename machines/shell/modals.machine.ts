import { assign, setup } from 'xstate';
import type { Product } from '#protocol/billing/routes.ts';

/** The dialogs that any page may open. views/shell/Modals.tsx gives each its component. */
export type Modal =
  /** `reason` says what the guest was trying to do. */
  | { name: 'signUp'; reason?: 'tip' | 'chat' | 'purchase' | 'verifyAge' }
  | { name: 'signUpPromo' }
  | { name: 'login' }
  | { name: 'forgotPassword' }
  | { name: 'emailConfirm' }
  | { name: 'changeUsername' }
  | { name: 'ratingReminder'; username: string; displayName: string }
  /** `needsCard` asks for a card even of someone whose age is verified. */
  | { name: 'ageVerification'; needsCard?: boolean }
  | { name: 'upgrade' }
  | { name: 'legal'; slug: 'terms' | 'privacy' }
  | { name: 'purchaseDeclined'; reason: string }
  /** The fields come from the address that a biller returned to. */
  | { name: 'paymentReturn'; ans?: string; orderId?: string; refused?: string }
  | { name: 'postPayCard'; needTokens?: number }
  | { name: 'postPayVerify' }
  | { name: 'postPayNotice' }
  | { name: 'dailyLowLimit' }
  | { name: 'autoReUp' }
  | { name: 'promo'; product: Product }
  | { name: 'promoCode'; code?: string }
  | { name: 'wheel'; wheel: 'promo' | 'vault' }
  | { name: 'purchase'; needTokens?: number; productId?: string; despitePostPay?: boolean };

export type ModalsEvent =
  { type: 'modal.open'; modal: Modal } | { type: 'modal.close' } | { type: 'page.changed' };

export const modalsMachine = setup({
  types: {
    context: {} as { modal: Modal | undefined },
    events: {} as ModalsEvent,
  },
  guards: {
    isAskedOnEveryPage: ({ context }) => context.modal?.name === 'changeUsername',
  },
  actions: {
    remember: assign(({ event }) => (event.type === 'modal.open' ? { modal: event.modal } : {})),
    forget: assign({ modal: undefined }),
  },
}).createMachine({
  id: 'modals',
  description: 'The one dialog that is open over the page.',
  context: { modal: undefined },
  initial: 'closed',
  states: {
    closed: {
      description: 'The page has the visitor’s attention.',
      entry: 'forget',
      on: { 'modal.open': { target: 'open', actions: 'remember' } },
    },
    open: {
      description: 'A dialog is open. Another takes its place, and leaving the page closes it.',
      on: {
        'modal.open': { actions: 'remember' },
        'modal.close': 'closed',
        'page.changed': [
          { guard: 'isAskedOnEveryPage', description: 'The offer of a new username stays.' },
          { target: 'closed' },
        ],
      },
    },
  },
});
