import { assign, setup } from 'xstate';
import { effect } from '../unbound.ts';

export const TABS = ['chat', 'people', 'about', 'versus'] as const;
export const PANELS = ['chat', 'pmBlock', 'pmFull', 'fans', 'browseFilter'] as const;
export const OFFLINE_GROUPS = ['a', 'b', 'c', 'd'] as const;

export type Tab = (typeof TABS)[number];
export type Panel = (typeof PANELS)[number];
export type OfflineGroup = (typeof OFFLINE_GROUPS)[number];

export interface Arrangement {
  tab: Tab;
  openPanels: Panel[];
}

export interface ChatPageContext extends Arrangement {
  /** Drawn when the site loads. It decides which live room an offline one recommends. */
  offlineGroup: OfflineGroup;
}

export type ChatPageEvent =
  { type: 'tab.choose'; tab: Tab } | { type: 'panel.toggle'; panel: Panel };

export const chatPageMachine = setup({
  types: {
    input: {} as ChatPageContext,
    context: {} as ChatPageContext,
    events: {} as ChatPageEvent,
    tags: {} as 'theatre',
  },
  guards: {
    isChatOpen: ({ context }) => context.openPanels.includes('chat'),
    isChatClosed: ({ context }) => !context.openPanels.includes('chat'),
  },
  actions: { remember: effect<Arrangement>() },
}).createMachine({
  id: 'chatPage',
  description: 'How the room page is arranged. It stays that way from room to room.',
  context: ({ input }) => input,
  initial: 'withChat',
  on: {
    'tab.choose': {
      actions: [
        assign({ tab: ({ event }) => event.tab }),
        { type: 'remember', params: ({ context }) => context },
      ],
    },
    'panel.toggle': {
      actions: [
        assign({
          openPanels: ({ context: { openPanels }, event: { panel } }) =>
            openPanels.includes(panel)
              ? openPanels.filter((open) => open !== panel)
              : [...openPanels, panel],
        }),
        { type: 'remember', params: ({ context }) => context },
      ],
    },
  },
  states: {
    withChat: {
      description: 'The chat is beside the video, or below it on a phone.',
      always: { guard: 'isChatClosed', target: 'theatre' },
    },
    theatre: {
      description: 'On a wide screen the chat is put away, and the video takes its space.',
      tags: 'theatre',
      always: { guard: 'isChatOpen', target: 'withChat' },
    },
  },
});
