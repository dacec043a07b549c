import type { ReactElement } from 'react';

interface ChoicesProps<Value> {
  label: string;
  name: string;
  options: readonly Value[];
  wordsOf: (option: Value) => string;
  onChange?: (option: Value) => void;
}

/** Radio buttons as rows, of which one must be chosen. */
export function Choices<Value extends string>({
  label,
  name,
  options,
  wordsOf,
  onChange,
}: ChoicesProps<Value>): ReactElement {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 text-sm font-medium">{label}</legend>
      <div className="divide-y divide-line overflow-hidden rounded-control border border-line-strong">
        {options.map((option) => (
          <label
            key={option}
            className="flex min-h-10 cursor-pointer items-center gap-3 px-3 py-2 text-sm hover:bg-soft has-checked:bg-accent-soft"
          >
            <input
              type="radio"
              required
              name={name}
              value={option}
              onChange={() => onChange?.(option)}
              className="size-4 shrink-0 accent-accent"
            />
            {wordsOf(option)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
