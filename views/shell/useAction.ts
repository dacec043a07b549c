import { useSelector } from '@xstate/react';
import { useEffect, useEffectEvent } from 'react';
import { bindAction, newIdempotencyKey, type Command } from '#actors/shell/action.ts';
import { Refusal } from '#protocol/refusal.ts';
import { describeFailure } from '../locales/failure.ts';
import { useBoundActor } from './useBoundActor.ts';

export interface Action<Input, Output> {
  run: (input: Input) => void;
  reset: () => void;
  isBusy: boolean;
  isDone: boolean;
  /** What the latest `run` was given, so that a list can show which row is busy. */
  input: Input | undefined;
  output: Output | undefined;
  error: unknown;
  /** The failure in words. */
  errorText: string | undefined;
  /** The same, only if the refusal names this field. */
  fieldError: (field: string) => string | undefined;
}

/** Runs one writing call. `command` lives in actors/ and is read once. */
export function useAction<Input, Output>(
  command: Command<Input, Output>,
  onDone?: (output: Output, input: Input) => void,
): Action<Input, Output> {
  const actor = useBoundActor((app) => bindAction(app, command));
  const snapshot = useSelector(actor, (current) => current);
  const { attempt, output, error } = snapshot.context;

  const finish = useEffectEvent((output: Output, input: Input) => onDone?.(output, input));
  useEffect(() => {
    const heard = actor.on('finish', (done) => finish(done.output as Output, done.input as Input));
    return () => heard.unsubscribe();
  }, [actor]);

  const errorText = error === undefined ? undefined : describeFailure(error);
  return {
    run: (input) => actor.send({ type: 'action.run', input, key: newIdempotencyKey() }),
    reset: () => actor.send({ type: 'action.reset' }),
    isBusy: snapshot.hasTag('busy'),
    isDone: snapshot.hasTag('done'),
    input: attempt?.input as Input | undefined,
    output: output as Output | undefined,
    error,
    errorText,
    fieldError: (field) =>
      error instanceof Refusal && error.details.field === field ? errorText : undefined,
  };
}
