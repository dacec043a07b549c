import { assign, setup } from 'xstate';
import { effect } from '../unbound.ts';

export type MailingEvent = { type: 'readers.found'; userIds: number[] } | { type: 'mailing.stop' };

const foundBy = (event: MailingEvent): number[] => ('userIds' in event ? event.userIds : []);

/** Runs on the server, as pure steps. */
export const mailingMachine = setup({
  types: { context: {} as { lastUserId: number; recipients: number }, events: {} as MailingEvent },
  guards: { isAnyoneLeft: ({ event }) => foundBy(event).length > 0 },
  actions: {
    queueMails: effect<undefined>(),
    moveOn: assign(({ context, event }) => ({
      lastUserId: Math.max(...foundBy(event)),
      recipients: context.recipients + foundBy(event).length,
    })),
  },
}).createMachine({
  id: 'mailing',
  description: 'One mail to everyone on a list.',
  context: { lastUserId: 0, recipients: 0 },
  initial: 'sending',
  states: {
    sending: {
      description: 'It goes out a few readers at a time, in the order of their accounts.',
      on: {
        'readers.found': [
          { guard: 'isAnyoneLeft', actions: ['queueMails', 'moveOn'] },
          { target: 'sent' },
        ],
        'mailing.stop': 'stopped',
      },
    },
    sent: { description: 'Every reader’s mail has been queued.', type: 'final' },
    stopped: { description: 'The remaining readers get nothing.', type: 'final' },
  },
});
