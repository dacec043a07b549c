import { assign } from 'xstate';
import type { Refusal } from '#protocol/refusal.ts';
import { freshContext, open, renewing, socketSetup } from './socket.ts';

/**
 * One open room's socket. Its input is `{ room }`, the model's username. It joins by itself and
 * stays joined until it is stopped; `context.denial` says why, if the server will not have it.
 */
export const roomSocketMachine = socketSetup.createMachine({
  id: 'roomSocket',
  description: "Keeps an open room's connection, and catches up on what was missed after a drop.",
  context: ({ input }) => freshContext(input?.room ?? ''),
  invoke: { id: 'browser', src: 'browser', input: ({ context }) => ({ room: context.room }) },
  initial: 'none',
  on: { 'identity.changed': { target: '.discovery.asking', actions: 'startAfresh' } },
  states: {
    none: {
      id: 'none',
      description: 'No socket: we do not know yet who is here, or they may not read this room.',
    },
    discovery: {
      id: 'discovery',
      description: "Finding the room's address through the lobby socket.",
      initial: 'resting',
      states: {
        resting: {
          description: 'The connection dropped. We try again after a second, or up to three.',
          after: { rejoin: 'asking' },
        },
        asking: {
          description: 'We have asked the lobby, and ask again every second until it answers.',
          invoke: {
            id: 'discover',
            src: 'discover',
            input: ({ context }) => ({ room: context.room }),
            onDone: {
              target: '#roomSocket.open',
              actions: assign({ url: ({ event }) => event.output }),
            },
            onError: [
              {
                guard: { type: 'isDenied', params: ({ event }) => ({ error: event.error }) },
                target: '#none',
                actions: assign({ denial: ({ event }) => (event.error as Refusal).code }),
              },
              { target: 'waitingForLobby' },
            ],
          },
          after: { rediscovery: { target: 'asking', reenter: true } },
        },
        waitingForLobby: {
          description: 'The lobby socket has not joined yet. We look again every 100 ms.',
          after: { lobbyWait: 'asking' },
        },
      },
    },
    renewing,
    open,
  },
});
