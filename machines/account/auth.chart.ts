import type { Identity } from '#protocol/account/user.ts';
import { defineChart, SKIP } from '../testing/chart.ts';
import { authMachine } from './auth.machine.ts';

const person = (
  username: string,
  suspension_date: string | null = null,
  can_change_username = '0',
): Identity =>
  ({ user: { username, suspension_date }, settings: { can_change_username } }) as Identity;

const guest = person('guest_4821');
const member = person('ada');
const suspended = person('ada', '2030-01-01T00:00:00Z', '1');
const renamable = person('user1234', null, '1');

const PARTNER = 'https://partner.example/';

export default defineChart(authMachine, {
  title: 'Guest or member',
  area: 'account',
  side: 'client',
  talksTo: {
    API: 'Fetches the user and logs out',
    lobbySocket: 'Hears that a login has ended',
    modals: 'Offers a new username',
  },

  inputs: {
    guest: { identity: guest },
    member: { identity: member },
    suspended: { identity: suspended },
    renamable: { identity: renamable },
  },
  events: {
    'auth.identified': {
      member: { identity: member },
      renamable: ({ identity }) =>
        identity.user.username === guest.user.username ? { identity: renamable } : SKIP,
    },
  },
  calls: {
    fetchIdentity: { words: 'Fetch the user', outputs: { guest, member, suspended } },
    logOut: {
      words: 'End the login',
      outputs: { ok: { redirect: null }, partner: { redirect: PARTNER } },
    },
    hearServer: { words: 'Listen for the end of this login' },
  },
  words: {
    'auth.identified': 'A form logs the visitor in',
    'auth.reload': 'The details are asked for again',
    'auth.logout': 'The member logs out',
  },
  guards: {
    isGuest: 'the name starts with guest_',
    isLoggedIn: 'the name is not a guest’s',
    isSuspended: 'a suspension is running',
    isInGoodStanding: 'no suspension is running',
    mayChangeUsername: 'they may change their username',
  },
  effects: {
    offerNewUsername: 'Open the username dialog',
    leave: 'Reload, or go to the partner site',
    toastFailure: 'Say why it failed',
  },

  states: {
    '*': { runs: 'hearServer' },
    'visitor.guest': { check: ({ can }) => !can({ type: 'auth.logout' }) },
    'visitor.member': { shows: 'member', check: ({ can }) => can({ type: 'auth.logout' }) },
    'visitor.member.active': {},
    'visitor.member.suspended': { shows: 'suspended' },
    'visitor.loggingOut': { shows: ['member', 'leaving'], runs: 'logOut' },
    'visitor.gone': { shows: 'leaving', check: ({ count }) => count('leave') === 1 },
    'details.held': {},
    'details.reloading': { runs: 'fetchIdentity' },
  },
  rules: {
    'A visitor is logged in only when their name does not start with guest_': [
      { when: 'start', if: ({ input }) => input === 'guest', then: 'visitor.guest' },
      {
        when: 'start',
        if: ({ input }) => input === 'member',
        then: 'visitor.member.active',
        never: 'offerNewUsername',
      },
      {
        given: ['visitor.guest', 'visitor.member'],
        when: ['auth.identified:member', 'fetchIdentity.done:member'],
        then: 'visitor.member.active',
      },
    ],
    'The username dialog opens by itself for a member who may change theirs': [
      {
        when: 'start',
        if: ({ input }) => input === 'renamable',
        then: 'visitor.member.active',
        does: 'offerNewUsername',
      },
      {
        given: 'visitor.guest',
        when: 'auth.identified:renamable',
        then: 'visitor.member.active',
        does: 'offerNewUsername',
      },
    ],
    'A suspended member sees the suspension': [
      {
        when: 'start',
        if: ({ input }) => input === 'suspended',
        then: 'visitor.member.suspended',
        never: 'offerNewUsername',
      },
      {
        given: ['visitor.guest', 'visitor.member'],
        when: 'fetchIdentity.done:suspended',
        then: 'visitor.member.suspended',
        never: 'offerNewUsername',
      },
    ],
    'The user is fetched again only on request, and the rest of the site hears of it': [
      { when: 'auth.reload', then: 'details.reloading', does: 'fetchIdentity' },
      {
        when: ['fetchIdentity.done', 'auth.identified'],
        then: 'details.held',
        check: ({ did, before, context }) =>
          did('identity.changed', { identity: context.identity, previous: before.identity }),
      },
      { when: 'fetchIdentity.error', then: 'details.held', does: [] },
    ],
    'Logging out tells the server, then goes to the partner site or reloads': [
      { given: 'visitor.member', when: 'auth.logout', then: 'visitor.loggingOut', does: 'logOut' },
      {
        when: 'logOut.done:ok',
        then: 'visitor.gone',
        check: ({ did }) => did('leave', { redirect: null }),
      },
      {
        when: 'logOut.done:partner',
        then: 'visitor.gone',
        check: ({ did }) => did('leave', { redirect: PARTNER }),
      },
    ],
    'A member whose logout failed is told that they are still logged in': {
      when: 'logOut.error',
      if: ({ before }) => !before.identity.user.username.startsWith('guest_'),
      then: 'visitor.member',
      does: 'toastFailure',
      never: 'leave',
    },
    'A login that ended elsewhere reloads the page': {
      given: 'visitor.member',
      when: 'fetchIdentity.done:guest',
      then: 'visitor.gone',
      does: 'leave',
    },
  },
  invariants: {
    'A guest is never shown as an active member': ({ is, context }) =>
      !is('visitor.member') || !context.identity.user.username.startsWith('guest_'),
    'The username dialog opens by itself at most once': ({ count }) =>
      count('offerNewUsername') <= 1,
  },
});
