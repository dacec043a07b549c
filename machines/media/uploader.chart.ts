import type { OwnFile } from '#protocol/media/records.ts';
import { uploadRefusals } from '#protocol/media/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { uploaderMachine } from './uploader.machine.ts';

const file = (status: OwnFile['status'], reason: string | null = null): OwnFile => ({
  ...{ id: 'u1', filename: 'photo.jpg', kind: 'picture', thumbnail_url: null },
  ...{ status, reason },
});

export default defineChart(uploaderMachine, {
  title: 'Sending a file',
  area: 'content',
  side: 'client',
  talksTo: { API: 'Takes the bytes by tus', upload: 'Reports how processing ended' },

  events: {
    'transfer.progressed': { half: { progress: 0.5 } },
    'transfer.finished': { whole: { id: 'u1' } },
    'transfer.refused': { full: { error: uploadRefusals.disk_full() } },
  },
  calls: {
    transfer: {
      words: 'Send the bytes that the server lacks',
      sends: ['transfer.progressed', 'transfer.finished', 'transfer.dropped', 'transfer.refused'],
    },
    fetchStatus: {
      words: 'Ask how far it is',
      outputs: {
        busy: file('processing'),
        ready: file('ready'),
        unusable: file('failed', 'Cut short.'),
      },
      errors: { gone: uploadRefusals.upload_not_found() },
    },
  },
  view: ({ progress }) => ({ progress }),
  words: {
    'transfer.progressed': 'More has arrived',
    'transfer.finished': 'The last byte has arrived',
    'transfer.dropped': 'The connection drops',
    'transfer.refused': 'The server refuses the file',
    'upload.changed': 'The server says that it has finished',
    'upload.retry': 'The user tries again',
  },
  guards: {
    isProcessing: 'it is still being processed',
    isUsable: 'it is usable',
    isRefusal: 'the server no longer has it',
  },
  delays: {
    reconnect: { words: 'the pause before resuming', ms: 3000 },
    askAgain: { words: 'the pause before asking again', ms: 3000 },
  },

  states: {
    sending: { shows: 'sending', runs: 'transfer' },
    paused: { shows: 'paused' },
    processing: { shows: 'processing' },
    'processing.asking': { runs: 'fetchStatus' },
    'processing.waiting': {},
    ready: { shows: 'ready', check: ({ context }) => context.file?.status === 'ready' },
    failed: { shows: 'failed', check: ({ context }) => !!(context.error ?? context.file?.reason) },
  },
  deadEnds: { ready: 'The form submits its id.' },
  rules: {
    'It shows progress, and resumes after a dropped connection': [
      { when: 'start', then: 'sending' },
      {
        when: 'transfer.progressed',
        then: 'same',
        check: ({ context }) => context.progress === 0.5,
      },
      { when: 'transfer.dropped', then: 'paused' },
      {
        when: 'after:reconnect',
        then: 'sending',
        check: ({ context, before }) => context.progress === before.progress,
      },
    ],
    'It waits until the server has processed the file': [
      {
        when: 'transfer.finished',
        then: 'processing.asking',
        check: ({ did }) => did('fetchStatus', { id: 'u1' }),
      },
      { when: ['fetchStatus.done:busy', 'fetchStatus.error:timeout'], then: 'processing.waiting' },
      {
        given: 'processing',
        when: ['after:askAgain', 'upload.changed'],
        then: 'processing.asking',
      },
      { when: 'fetchStatus.done:ready', then: 'ready' },
    ],
    'A refusal is final until the user tries again': [
      {
        when: ['transfer.refused', 'fetchStatus.done:unusable', 'fetchStatus.error:gone'],
        then: 'failed',
      },
      {
        given: 'failed',
        when: 'upload.retry',
        then: 'sending',
        check: ({ context }) => !context.error && !context.file,
      },
    ],
  },
  invariants: {
    'Only a failed upload has an error': ({ is, context }) => is('failed') || !context.error,
  },
});
