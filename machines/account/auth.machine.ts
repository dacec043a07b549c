import { assign, emit, setup } from 'xstate';
import { isLoggedIn } from '#protocol/account/rules.ts';
import type { Identity } from '#protocol/account/user.ts';
import { effect, unbound, unboundActivity } from '../unbound.ts';

export type AuthEvent =
  /** A form logged in, signed up or renamed the user. */
  | { type: 'auth.identified'; identity: Identity }
  /** Also sent when the server says that a login has ended, as another may have replaced it. */
  | { type: 'auth.reload' }
  | { type: 'auth.logout' };

export const authMachine = setup({
  types: {
    input: {} as { identity: Identity },
    context: {} as { identity: Identity },
    events: {} as AuthEvent,
    emitted: {} as { type: 'identity.changed'; identity: Identity; previous: Identity },
    tags: {} as 'member' | 'suspended' | 'leaving',
  },
  actors: {
    fetchIdentity: unbound<Identity>(),
    logOut: unbound<{ redirect: string | null }>(),
    hearServer: unboundActivity(),
  },
  guards: {
    isGuest: ({ context }) => !isLoggedIn(context.identity.user),
    isLoggedIn: ({ context }) => isLoggedIn(context.identity.user),
    isSuspended: ({ context }) => context.identity.user.suspension_date !== null,
    isInGoodStanding: ({ context }) => context.identity.user.suspension_date === null,
    mayChangeUsername: ({ context }) => context.identity.settings.can_change_username === '1',
  },
  actions: {
    announce: emit(({ context }, identity: Identity) => ({
      type: 'identity.changed' as const,
      identity,
      previous: context.identity,
    })),
    remember: assign((_, identity: Identity) => ({ identity })),
    offerNewUsername: effect(),
    leave: effect<{ redirect: string | null }>(),
    toastFailure: effect<{ error: unknown }>(),
  },
}).createMachine({
  id: 'auth',
  description: 'Who is using this tab.',
  context: ({ input }) => input,
  type: 'parallel',
  invoke: { id: 'hearServer', src: 'hearServer' },
  states: {
    visitor: {
      description: 'Whether the visitor is logged in.',
      initial: 'guest',
      states: {
        guest: {
          description: 'Not logged in: may watch and read, and is asked to sign up for the rest.',
          always: { guard: 'isLoggedIn', target: 'member' },
        },
        member: {
          description: 'Logged in, as a member or a model.',
          tags: 'member',
          initial: 'arriving',
          always: {
            description: 'The login has expired, or was ended somewhere else.',
            guard: 'isGuest',
            target: 'gone',
            actions: { type: 'leave', params: { redirect: null } },
          },
          on: { 'auth.logout': 'loggingOut' },
          states: {
            arriving: {
              description: 'A member who may choose a new username is offered that, once.',
              always: [
                { guard: 'isSuspended', target: 'suspended' },
                { guard: 'mayChangeUsername', target: 'active', actions: 'offerNewUsername' },
                { target: 'active' },
              ],
            },
            active: {
              description: 'The whole site is open.',
              always: { guard: 'isSuspended', target: 'suspended' },
            },
            suspended: {
              description: 'Every page says when the suspension ends, and offers to log out.',
              tags: 'suspended',
              always: { guard: 'isInGoodStanding', target: 'active' },
            },
          },
        },
        loggingOut: {
          description: 'Asking the server to end the login. If that fails, the member is told.',
          tags: ['member', 'leaving'],
          invoke: {
            id: 'logOut',
            src: 'logOut',
            onDone: {
              target: 'gone',
              actions: { type: 'leave', params: ({ event }) => event.output },
            },
            onError: {
              target: 'member.active',
              actions: { type: 'toastFailure', params: ({ event }) => ({ error: event.error }) },
            },
          },
        },
        gone: {
          description: 'The page reloads or goes to the partner site, so nothing private remains.',
          tags: 'leaving',
          type: 'final',
        },
      },
    },
    details: {
      description: 'The user’s details, which are fetched again only on request.',
      initial: 'held',
      on: {
        'auth.identified': {
          target: '.held',
          actions: [
            { type: 'announce', params: ({ event }) => event.identity },
            { type: 'remember', params: ({ event }) => event.identity },
          ],
        },
        'auth.reload': '.reloading',
      },
      states: {
        held: { description: 'The details are as the server last sent them.' },
        reloading: {
          description: 'Fetching the details. If that fails, the old ones stay.',
          invoke: {
            id: 'fetchIdentity',
            src: 'fetchIdentity',
            onDone: {
              target: 'held',
              actions: [
                { type: 'announce', params: ({ event }) => event.output },
                { type: 'remember', params: ({ event }) => event.output },
              ],
            },
            onError: 'held',
          },
        },
      },
    },
  },
});
