import { assign, setup } from 'xstate';
import { unboundActivity } from '../unbound.ts';

export interface TournamentNews {
  id: number;
  name: string;
  status: 'starting' | 'running';
  usernameList: string[];
}

export type TournamentNoticeEvent =
  { type: 'tournament.told'; news: TournamentNews } | { type: 'notice.dismiss' };

export const tournamentNoticeMachine = setup({
  types: {
    context: {} as { news: TournamentNews | null },
    events: {} as TournamentNoticeEvent,
    tags: {} as 'shown',
  },
  actors: { hearLobby: unboundActivity() },
  guards: {
    isNewStage: ({ context: { news }, event }) =>
      'news' in event && (event.news.id !== news?.id || event.news.status !== news.status),
  },
  delays: { showing: 20_000 },
}).createMachine({
  id: 'tournamentNotice',
  description: 'Says once that a tournament is about to start, and once that it is running.',
  context: { news: null },
  invoke: { id: 'hearLobby', src: 'hearLobby' },
  initial: 'hidden',
  on: {
    'tournament.told': [
      {
        guard: 'isNewStage',
        target: '.shown',
        actions: assign({ news: ({ event }) => event.news }),
      },
      {
        description: 'Models who block some regions are named in events of their own.',
        actions: assign({
          news: ({ context, event: { news } }) => ({
            ...news,
            usernameList: [...new Set(context.news?.usernameList.concat(news.usernameList))],
          }),
        }),
      },
    ],
  },
  states: {
    hidden: { description: 'Nothing is shown.' },
    shown: {
      description: 'It names the models, and links to the bracket.',
      tags: 'shown',
      after: { showing: 'hidden' },
      on: { 'notice.dismiss': 'hidden' },
    },
  },
});
