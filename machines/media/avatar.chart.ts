import { uploadRefusals } from '#protocol/media/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { avatarMachine } from './avatar.machine.ts';

const png = { type: 'image/png' };
const RESTING = ['idle', 'failed'] as const;

export default defineChart(avatarMachine, {
  title: 'Changing an avatar',
  area: 'content',
  side: 'client',
  talksTo: { API: 'Takes the picture' },

  events: {
    'avatar.choose': {
      png: { files: [png] },
      two: { files: [png, png] },
      text: { files: [{ type: 'text/plain' }] },
      svg: { files: [{ type: 'image/svg+xml' }] },
    },
  },
  calls: {
    sendAvatar: { words: 'Send the picture', errors: { damaged: uploadRefusals.file_truncated() } },
  },
  view: ({ refusal }) => ({ refusal: refusal?.code }),
  words: { 'avatar.choose': 'The member chooses files' },
  guards: { isOnePicture: 'it is one PNG, JPEG, GIF or WEBP' },

  states: {
    idle: {},
    uploading: { shows: 'uploading', runs: 'sendAvatar' },
    failed: { shows: 'failed' },
  },
  rules: {
    'One picture of an allowed type is sent': [
      { when: 'start', then: 'idle' },
      {
        given: RESTING,
        when: 'avatar.choose:png',
        then: 'uploading',
        check: ({ did }) => did('sendAvatar', { file: png }),
      },
      { when: 'sendAvatar.done', then: 'idle', does: 'avatar.sent' },
    ],
    'Anything else is refused at once': [
      ['two', 'Choose exactly one file.'],
      ['text', 'Only image files are supported.'],
      ['svg', 'Only PNG, JPG, WEBP or GIF files are supported.'],
    ].map(([sample, text]) => ({
      given: RESTING,
      when: `avatar.choose:${sample}`,
      then: 'failed',
      check: ({ context }) => context.refusal?.message === text,
    })),
    'A second upload is ignored': {
      given: 'uploading',
      when: 'avatar.choose',
      then: 'same',
      does: [],
    },
    "A failure shows the server's message, if there is one": [
      {
        when: 'sendAvatar.error:damaged',
        then: 'failed',
        check: ({ context, event }) => context.refusal === event.error,
      },
      {
        when: 'sendAvatar.error:timeout',
        then: 'failed',
        check: ({ context }) => !context.refusal,
      },
    ],
  },
  invariants: {
    'Only a failure has a message': ({ is, context }) => is('failed') || !context.refusal,
  },
});
