import { assign, setup } from 'xstate';
import { unbound } from '../unbound.ts';

export type SubjectEvent = { type: 'subject.edit'; text: string } | { type: 'subject.save' };

export const subjectMachine = setup({
  types: {
    /** Without a draft, the box shows the room's subject. */
    context: {} as { draft: string | undefined; error: unknown },
    events: {} as SubjectEvent,
    tags: {} as 'busy' | 'saved',
  },
  actors: { saveSubject: unbound<unknown, { subject: string }>() },
  delays: { confirmation: 3000 },
  actions: {
    keepDraft: assign(({ event }) =>
      event.type === 'subject.edit' ? { draft: event.text, error: undefined } : {},
    ),
  },
}).createMachine({
  id: 'subject',
  description: 'A model changes the subject of their room.',
  context: { draft: undefined, error: undefined },
  initial: 'unchanged',
  on: { 'subject.edit': { target: '.editing', actions: 'keepDraft' } },
  states: {
    unchanged: { description: 'The box shows the room’s subject.' },
    editing: {
      description: 'The new wording is not saved yet. After a refusal it stays, with the reason.',
      on: { 'subject.save': 'saving' },
    },
    saving: {
      description: 'Waiting for the server.',
      tags: 'busy',
      invoke: {
        id: 'saveSubject',
        src: 'saveSubject',
        input: ({ context }) => ({ subject: context.draft ?? '' }),
        onDone: { target: 'saved', actions: assign({ error: undefined }) },
        onError: { target: 'editing', actions: assign({ error: ({ event }) => event.error }) },
      },
    },
    saved: {
      description: 'Viewers have the new subject, and the model is told so for a moment.',
      tags: 'saved',
      after: { confirmation: { target: 'unchanged', actions: assign({ draft: undefined }) } },
    },
  },
});
