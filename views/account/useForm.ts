import { useSelector } from '@xstate/react';
import type { FormMachine } from '#actors/account/forms.ts';
import type { App } from '#actors/shell/app.ts';
import type { FormValues, Problems } from '#machines/account/form.ts';
import { describeFailure } from '../locales/failure.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { findProblems, type Check } from './checks.ts';

export interface FormControl {
  problems: Problems;
  isBusy: boolean;
  isDone: boolean;
  isThrottled: boolean;
  /** The `name` and `error` of a field. */
  field: (name: string) => { name: string; error: string | undefined };
  /** The problem that no field on this form shows. */
  error: string | undefined;
  edit: (field: string) => void;
  submit: (values: FormValues) => void;
}

/** Runs a form's chart. `fields` has a check for each field that the form shows. */
export function useForm(
  bind: (app: App) => FormMachine,
  fields: Record<string, Check> = {},
): FormControl {
  const actor = useBoundActor(bind);
  const snapshot = useSelector(actor, (current) => current);
  const { problems } = snapshot.context;
  const errorOf = (name?: string): string | undefined =>
    name && problems[name] ? describeFailure(problems[name]) : undefined;
  return {
    problems,
    isBusy: snapshot.hasTag('busy'),
    isDone: snapshot.hasTag('done'),
    isThrottled: snapshot.hasTag('throttled'),
    field: (name) => ({ name, error: errorOf(name) }),
    error: errorOf(Object.keys(problems).find((name) => !(name in fields))),
    edit: (field) => actor.send({ type: 'form.edit', field }),
    submit: (values) =>
      actor.send({ type: 'form.submit', values, problems: findProblems(values, fields) }),
  };
}
