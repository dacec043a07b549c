import { assign, enqueueActions } from 'xstate';
import { LOBBY_PATH } from '#protocol/realtime/events.ts';
import { freshContext, open, renewing, socketSetup } from './socket.ts';

/** The tab's one lobby socket. The tag `lost` means that an outage is long enough to show. */
export const lobbySocketMachine = socketSetup.createMachine({
  id: 'lobbySocket',
  description: "Keeps the tab's connection to the site, for balances, settings and room addresses.",
  context: { ...freshContext(''), url: LOBBY_PATH },
  invoke: { id: 'browser', src: 'browser', input: { room: '' } },
  type: 'parallel',
  states: {
    socket: {
      description: 'The connection itself. A login or logout starts it again.',
      initial: 'none',
      on: {
        'identity.changed': { target: '.open', actions: 'startAfresh' },
        'server.refresh': { actions: 'reloadPage' },
        'server.message': {
          actions: { type: 'showMessage', params: ({ event }) => ({ text: event.text }) },
        },
        'server.upgraded': {
          description: 'The server has another version, so we offer a reload, once.',
          guard: 'hasNotOfferedReload',
          actions: ['offerReload', assign({ hasOfferedReload: true })],
        },
      },
      states: {
        none: {
          id: 'none',
          description: 'No socket: we do not know yet who is here, or their account is suspended.',
          // The page learns of a suspension only from the identity.
          entry: enqueueActions(({ context, enqueue }) => {
            if (context.denial) enqueue('reloadState');
          }),
        },
        discovery: {
          id: 'discovery',
          description: 'Waiting to try again: 50 to 300 ms at first, doubling up to 3 seconds.',
          after: { backoff: 'open' },
          on: { 'network.restored': 'open' },
        },
        renewing,
        open,
      },
    },
    outage: {
      description: 'How long the site has been out of reach.',
      initial: 'up',
      states: {
        up: {
          description: 'There is no outage.',
          always: { guard: 'isDown', target: 'down' },
          on: { 'server.restarting': 'warned' },
        },
        warned: {
          description: 'The server has said that it is restarting.',
          always: { guard: 'isDown', target: 'down.excused' },
          after: { restartWindow: 'up' },
        },
        down: {
          description: 'The socket has not joined.',
          initial: 'brief',
          always: { guard: 'isNotDown', target: 'up' },
          after: { longOutage: 'long' },
          states: {
            brief: {
              description: 'Too short to mention.',
              after: { outageNotice: 'shown' },
            },
            shown: {
              description: 'The page shows the outage. Ten seconds in, we tell the server of it.',
              tags: 'lost',
              after: { failureReport: 'reported' },
            },
            excused: {
              description: 'A restart was announced, so nothing is reported for 30 seconds.',
              tags: 'lost',
              after: { restartWindow: 'reported' },
            },
            reported: {
              description: 'The failure has been reported.',
              tags: 'lost',
              entry: 'reportFailure',
            },
          },
        },
        long: {
          description: 'Out of reach for five minutes, so what the page knows may be out of date.',
          tags: 'lost',
          always: { guard: 'isNotDown', target: 'returning' },
        },
        returning: {
          description:
            'Back after a long outage. Once the network has settled, we reload our state.',
          after: { catchUp: { target: 'up', actions: 'reloadState' } },
        },
      },
    },
  },
});
