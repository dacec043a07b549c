import { shellRefusals } from '#protocol/shell/refusals.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { legalSigningMachine } from './legal-signing.machine.ts';

const document = {
  title: 'Agreement',
  document_text: 'I agree.',
  secret: 's',
  signed_at: null,
  next: '/',
};
const signedCopy = { ...document, secret: null, signed_at: '2026-01-01T00:00:00.000Z' };

export default defineChart(legalSigningMachine, {
  title: 'Signing a document',
  area: 'verification',
  side: 'client',
  talksTo: { API: 'Loads and signs the document' },

  inputs: { link: { id: 'abc' } },
  events: { 'document.sign': { named: { signature: 'Ada Example' }, blank: { signature: ' ' } } },
  calls: {
    fetchDocument: {
      words: 'Load the document',
      outputs: {
        open: { expired: false, document },
        expired: { expired: true, document: null },
        signed: { expired: false, document: signedCopy },
      },
      errors: { missing: shellRefusals.not_found() },
    },
    sign: {
      words: 'Send the signature',
      errors: { refused: verificationRefusals.signature_mismatch() },
    },
  },
  view: () => null,
  words: { 'document.sign': 'The signer presses Sign', 'document.retry': 'The signer tries again' },
  guards: {
    isExpired: 'it has expired',
    isSigned: 'it was signed before',
    isNotFound: 'the server knows no such document',
    hasSignature: 'a name was typed',
  },

  states: {
    loading: { shows: 'loading', runs: 'fetchDocument' },
    shown: { shows: 'readable', check: ({ context }) => context.document === document },
    expired: { shows: 'expired', check: ({ context }) => context.document === null },
    signing: { shows: ['readable', 'busy'], runs: 'sign', check: ({ context }) => !context.error },
    signed: { shows: ['readable', 'signed'], check: ({ context }) => context.document !== null },
    'error.unreachable': { shows: 'failed', check: ({ context }) => Boolean(context.error) },
    'error.NOT_FOUND': { shows: 'notFound' },
    'error.SIGN_FAILED': { shows: 'readable', check: ({ context }) => Boolean(context.error) },
  },
  deadEnds: { 'error.NOT_FOUND': 'The link is wrong, or another account’s.' },
  rules: {
    'The page shows the document, or that it has expired': [
      { when: 'start', then: 'loading', check: ({ did }) => did('fetchDocument', { id: 'abc' }) },
      { when: 'fetchDocument.done:open', then: 'shown' },
      { when: 'fetchDocument.done:expired', then: 'expired' },
      { when: 'fetchDocument.done:signed', then: 'signed' },
    ],
    'A false status gives NOT_FOUND, and a lost call can be repeated': [
      { when: 'fetchDocument.error:missing', then: 'error.NOT_FOUND' },
      { when: 'fetchDocument.error:timeout', then: 'error.unreachable' },
      { given: 'error.unreachable', when: 'document.retry', then: 'loading' },
    ],
    'Signing sends the secret and the signature, once': [
      {
        given: ['shown', 'error.SIGN_FAILED'],
        when: 'document.sign:named',
        then: 'signing',
        check: ({ did }) => did('sign', { secret: 's', signature: 'Ada Example' }),
      },
      { when: 'document.sign:blank', then: 'same', does: [] },
      { given: 'signing', when: 'document.sign', then: 'same', does: [] },
      { when: 'sign.done', then: 'signed' },
    ],
    'A false success gives SIGN_FAILED': { when: 'sign.error', then: 'error.SIGN_FAILED' },
  },
  invariants: {
    'Nothing is signed unread': ({ count, context }) =>
      count('sign') === 0 || context.document !== null,
  },
});
