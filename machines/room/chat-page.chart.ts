import { defineChart } from '../testing/chart.ts';
import { chatPageMachine } from './chat-page.machine.ts';

export default defineChart(chatPageMachine, {
  title: 'The room page’s arrangement',
  area: 'room',
  side: 'client',

  inputs: {
    usual: { tab: 'chat', openPanels: ['chat'], offlineGroup: 'c' },
    chatPutAway: { tab: 'people', openPanels: [], offlineGroup: 'c' },
  },
  events: {
    'tab.choose': { chat: { tab: 'chat' }, people: { tab: 'people' } },
    'panel.toggle': { chat: { panel: 'chat' }, fans: { panel: 'fans' } },
  },
  words: {
    'tab.choose': 'The visitor picks a tab',
    'panel.toggle': 'The visitor opens or closes a panel',
  },
  guards: { isChatOpen: 'the chat is open', isChatClosed: 'the chat is put away' },
  effects: { remember: 'Keep the arrangement for the next room' },

  states: { withChat: {}, theatre: { shows: 'theatre' } },
  rules: {
    'The page opens as it was left': [
      { when: 'start', if: ({ input }) => input === 'usual', then: 'withChat' },
      { when: 'start', if: ({ input }) => input === 'chatPutAway', then: 'theatre' },
    ],
    'The tab and the open panels are remembered': [
      {
        when: 'tab.choose',
        then: 'same',
        check: ({ did, event }) => did('remember', { tab: event.tab as string }),
      },
      { given: 'withChat', when: 'panel.toggle:chat', then: 'theatre', does: 'remember' },
      { given: 'theatre', when: 'panel.toggle:chat', then: 'withChat', does: 'remember' },
      {
        when: 'panel.toggle:fans',
        then: 'same',
        does: 'remember',
        check: ({ before, context }) =>
          before.openPanels.includes('fans') !== context.openPanels.includes('fans'),
      },
    ],
  },
  invariants: {
    'The offline group stays as it was drawn': ({ context }) => context.offlineGroup === 'c',
  },
});
