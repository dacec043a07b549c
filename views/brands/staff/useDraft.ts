import { useState, type ChangeEvent } from 'react';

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

/** A form whose values are needed while they are typed, as for a preview. */
export function useDraft<Draft extends object>(
  initial: Draft,
  errorOf: (name: string) => string | undefined,
): DraftControl<Draft> {
  const [draft, setDraft] = useState(initial);
  const change = (fields: object): void => setDraft((before) => ({ ...before, ...fields }));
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
