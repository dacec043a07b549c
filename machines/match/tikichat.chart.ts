import { matchRefusals, type Match } from '#protocol/match/common.ts';
import type { Standing } from '#protocol/match/tikichat.ts';
import { defineChart } from '../testing/chart.ts';
import { tikichatMachine } from './tikichat.machine.ts';

const ada: Match = { id: 1, username: 'ada', sendLink: '2', receiveLink: '3' };
const standing = (match: Match | null, isWaiting = false): Standing => ({
  status: 1,
  match,
  isWaiting,
});

export default defineChart(tikichatMachine, {
  title: 'Tikichat',
  area: 'match',
  side: 'client',
  talksTo: { API: 'Joins and leaves the queue', lobbySocket: 'Says when to look again' },
  starts: ['incoming'],

  events: {
    'tikichat.start': { anyone: { wish: { gender: 'f', filterGenderList: ['m', 'f'] } } },
    'tikichat.next': { plain: {}, blocking: { block: true } },
    'camera.opened': { webcam: { stream: {} as MediaStream } },
    'camera.failed': { denied: { problem: 'denied' } },
    'standing.heard': {
      waiting: { standing: standing(null, true) },
      found: { standing: standing(ada) },
      nowhere: { standing: standing(null) },
    },
  },
  calls: {
    camera: { words: 'Hold the camera', sends: ['camera.opened', 'camera.failed'] },
    keepPlace: { words: 'Tell the server on leaving' },
    askForNext: {
      words: 'Ask for someone',
      outputs: { nobody: standing(null, true), found: standing(ada) },
      errors: { banned: matchRefusals.BANNED() },
    },
    follow: { words: 'Follow the server', sends: ['standing.heard'] },
    sendCamera: { words: 'Send the camera', sends: ['link.failed'] },
  },
  words: {
    'tikichat.start': 'The member presses Start',
    'tikichat.next': 'The member presses Next or Block',
    'tikichat.stop': 'The member presses Stop',
    'camera.opened': 'The camera starts',
    'camera.failed': 'The camera is refused or unplugged',
    'standing.heard': 'The server says where the member stands',
    'link.failed': 'The connection fails',
  },
  guards: {
    isBanned: 'the member is banned',
    hasMatch: 'someone is there',
    isFound: 'someone was found',
    hasLostPlace: 'the place in the queue is gone',
    isSameMatch: 'the chat goes on',
  },

  states: {
    off: {},
    banned: { shows: 'banned' },
    on: { shows: 'on', runs: ['camera', 'keepPlace'] },
    'on.opening': {},
    'on.asking': { runs: 'askForNext' },
    'on.waiting': { runs: 'follow' },
    'on.matched': { shows: 'matched', runs: ['follow', 'sendCamera'] },
  },
  deadEnds: { banned: 'Only staff can lift a ban.' },
  rules: {
    'Nobody joins the queue without a camera': [
      { when: 'start', then: 'off', does: [] },
      { given: 'off', when: 'tikichat.start', then: 'on.opening', never: 'askForNext' },
      { given: 'on.opening', when: 'camera.opened', then: 'on.asking', does: 'askForNext' },
      {
        given: 'on',
        when: 'camera.failed',
        then: 'off',
        check: ({ context }) => context.problem === 'denied',
      },
    ],
    'The camera is sent as soon as someone is found': [
      { when: 'askForNext.done:nobody', then: 'on.waiting' },
      {
        when: 'askForNext.done:found',
        then: 'on.matched',
        check: ({ did }) => did('sendCamera', { link: '2' }),
      },
      { given: 'on.waiting', when: 'standing.heard:found', then: 'on.matched', does: 'sendCamera' },
      { given: 'on.waiting', when: 'standing.heard:waiting', then: 'same', does: [] },
      {
        given: 'on.matched',
        when: 'standing.heard:found',
        then: 'same',
        does: [],
        check: ({ context }) => context.match === ada,
      },
    ],
    'When a chat ends the search goes on, and the last person can still be reported': [
      { given: 'on.waiting', when: 'standing.heard:nowhere', then: 'on.asking' },
      {
        given: 'on.matched',
        when: ['standing.heard:nowhere', 'link.failed', 'tikichat.next'],
        then: 'on.asking',
        check: ({ did, event, context }) =>
          did('askForNext', { block: event.block === true }) && context.previous === ada,
      },
    ],
    'Stopping, a ban and a refusal each turn the camera off': [
      { given: 'on', when: 'tikichat.stop', then: 'off' },
      { when: 'askForNext.error:banned', then: 'banned' },
      {
        when: 'askForNext.error:timeout',
        then: 'off',
        check: (s) => s.context.error === s.event.error,
      },
    ],
  },
  invariants: {
    'There is a partner only while the camera goes to them': ({ context, runs }) =>
      (context.match !== null) === runs('sendCamera'),
  },
});
