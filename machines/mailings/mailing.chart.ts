import { defineChart } from '../testing/chart.ts';
import { mailingMachine } from './mailing.machine.ts';

export default defineChart(mailingMachine, {
  title: 'A mailing',
  area: 'mailings',
  side: 'server',
  talksTo: { Mail: 'Queues each reader’s copy' },

  events: {
    'readers.found': {
      two: ({ lastUserId }) => ({ userIds: [lastUserId + 1, lastUserId + 5] }),
      none: { userIds: [] },
    },
  },
  view: ({ recipients }) => Math.min(recipients, 4),
  words: { 'readers.found': 'The next readers are looked up', 'mailing.stop': 'Staff stop it' },
  guards: { isAnyoneLeft: 'there are any' },
  effects: { queueMails: 'Queue their mails' },

  states: {
    sending: { check: ({ can }) => can({ type: 'mailing.stop' }) },
    sent: { check: ({ did }) => !did('queueMails') },
    stopped: { check: ({ did }) => !did('queueMails') },
  },
  rules: {
    'Each reader is mailed once': [
      { when: 'start', then: 'sending', does: [] },
      {
        given: 'sending',
        when: 'readers.found:two',
        then: 'same',
        does: 'queueMails',
        check: ({ context, before }) => context.lastUserId === before.lastUserId + 5,
      },
    ],
    'It ends with the list, or when staff say so': [
      { given: 'sending', when: 'readers.found:none', then: 'sent', does: [] },
      { given: 'sending', when: 'mailing.stop', then: 'stopped', does: [] },
    ],
  },
  invariants: {
    'The count is of the mails queued': ({ context, count }) =>
      context.recipients === 2 * count('queueMails'),
  },
});
