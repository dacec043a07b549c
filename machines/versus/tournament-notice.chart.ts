import { defineChart } from '../testing/chart.ts';
import { tournamentNoticeMachine, type TournamentNews } from './tournament-notice.machine.ts';

const told = (status: TournamentNews['status'], username: string) => ({
  news: { id: 1, name: 'Friday cup', status, usernameList: [username] },
});
const statusOf = (event: object): string | undefined =>
  (event as { news?: TournamentNews }).news?.status;

export default defineChart(tournamentNoticeMachine, {
  title: 'The tournament notice',
  area: 'versus',
  side: 'client',
  talksTo: { lobbySocket: 'Brings the v3.versus-tournament events' },

  events: {
    'tournament.told': {
      starting: told('starting', 'ada'),
      oneMore: told('starting', 'eve'),
      running: told('running', 'ada'),
    },
  },
  calls: { hearLobby: { words: 'Listen to the lobby’s socket', sends: ['tournament.told'] } },
  words: {
    'tournament.told': 'A tournament is about to start, or runs',
    'notice.dismiss': 'The viewer closes the notice',
  },
  guards: { isNewStage: 'that has not been said yet' },
  delays: { showing: { words: 'the time to read it', ms: 20_000 } },

  states: { '*': { runs: 'hearLobby' }, hidden: {}, shown: { shows: 'shown' } },
  rules: {
    'Each stage is announced once, and further names join the list': [
      { when: 'start', then: 'hidden' },
      {
        when: 'tournament.told',
        if: ({ before, event }) => before.news?.status !== statusOf(event),
        then: 'shown',
        check: ({ context, event }) => context.news === event.news,
      },
      {
        when: 'tournament.told:oneMore',
        if: ({ before }) =>
          String(before.news?.usernameList) === 'ada' && statusOf(before) === 'starting',
        then: 'same',
        check: ({ context }) => String(context.news?.usernameList) === 'ada,eve',
      },
    ],
    'It goes by itself, or when closed': {
      given: 'shown',
      when: ['after:showing', 'notice.dismiss'],
      then: 'hidden',
    },
  },
  invariants: {
    'Nobody is named twice': ({ context: { news } }) =>
      new Set(news?.usernameList).size === (news?.usernameList.length ?? 0),
  },
});
