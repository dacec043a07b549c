import { useState, type ChangeEvent } from 'react';
import type { Action } from '../../shell/useAction.ts';

type Outcome = Pick<Action<unknown, unknown>, 'fieldError' | 'errorText' | 'reset'>;

type KeysOf<Draft, Value> = string &
  { [Key in keyof Draft]-?: Draft[Key] extends Value ? Key : never }[keyof Draft];

export interface DraftControl<Draft> {
  draft: Draft;
  change: (fields: Partial<Draft>) => void;
  errorOf: (name: string) => string | undefined;
  /** The props of a text input or a select. */
  text: (name: KeysOf<Draft, string>) => {
    value: string;
    error: string | undefined;
    onChange: (event: { target: { value: string } }) => void;
  };
  /** The props of a switch. */
  flag: (name: KeysOf<Draft, boolean>) => {
    checked: boolean;
    onChange: (event: ChangeEvent<HTMLInputElement>) => void;
  };
}

/** A form whose values are needed as they are typed. A change clears the last refusal. */
export function useDraft<Draft extends object>(
  initial: Draft,
  { fieldError: errorOf, errorText, reset }: Outcome,
): DraftControl<Draft> {
  const [draft, setDraft] = useState(initial);
  function change(fields: object): void {
    setDraft((before) => ({ ...before, ...fields }));
    if (errorText) reset();
  }
  return {
    ...{ draft, change, errorOf },
    text: (name) => ({
      value: draft[name] as string,
      error: errorOf(name),
      onChange: ({ target }) => change({ [name]: target.value }),
    }),
    flag: (name) => ({
      checked: draft[name] as boolean,
      onChange: ({ target }) => change({ [name]: target.checked }),
    }),
  };
}
