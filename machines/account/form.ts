import { assign, setup } from 'xstate';
import { Refusal } from '#protocol/refusal.ts';
import { effect, unbound } from '../unbound.ts';

export type FormValues = Record<string, string>;

/** What is wrong, by the name of its field. */
export type Problems = Record<string, unknown>;

/** The name under which a problem belongs to no one field. */
export const WHOLE_FORM = 'form';

export type FormEvent =
  /** `problems` are those that show without asking the server. Values are never kept. */
  | { type: 'form.submit'; values: FormValues; problems: Problems }
  | { type: 'form.edit'; field: string };

const DEFAULT_WAIT_SECONDS = 60;

/** What the login chart and the chart of the other forms have in common. */
export const formSetup = setup({
  types: {
    context: {} as { problems: Problems },
    events: {} as FormEvent,
    tags: {} as 'busy' | 'done' | 'throttled',
  },
  actors: { submit: unbound<unknown, FormValues>() },
  guards: {
    hasMistakes: ({ event }) =>
      event.type === 'form.submit' && Object.keys(event.problems).length > 0,
    wasTriedTooOften: (_, { error }: { error: unknown }) =>
      error instanceof Refusal && error.code === 'too_many_requests',
  },
  delays: {
    serversWait: ({ context }) => {
      const { retryAfterSeconds } = (context.problems[WHOLE_FORM] as Refusal).details;
      return (Number(retryAfterSeconds) || DEFAULT_WAIT_SECONDS) * 1000;
    },
  },
  actions: {
    showMistakes: assign(({ event }) =>
      event.type === 'form.submit' ? { problems: event.problems } : {},
    ),
    showFailure: assign((_, { error }: { error: unknown }) => ({
      problems: { [(error instanceof Refusal && error.details.field) || WHOLE_FORM]: error },
    })),
    clearField: assign(({ context, event }) => ({
      problems: Object.fromEntries(
        Object.entries(context.problems).filter(
          ([field]) => field !== WHOLE_FORM && !('field' in event && field === event.field),
        ),
      ),
    })),
    clearProblems: assign({ problems: {} }),
    finish: effect<{ answer: unknown }>(),
  },
});

export const valuesOf = ({ event }: { event: FormEvent }): FormValues =>
  event.type === 'form.submit' ? event.values : {};
