import { Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { translate } from '../locales/texts.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { FieldNote, TextField } from '../ui/Field.tsx';
import { Checkbox } from '../ui/Toggles.tsx';
import { t } from './texts.ts';

export type Values = Record<string, unknown>;

interface FieldsProps {
  values: Values;
  /** By the path of each field, such as `steps.0.tokens`. */
  errorAt: (path: string) => string | undefined;
  onChange: (values: Values) => void;
  /** It gives the fields their order, and a new entry of a list its shape. */
  example: Values;
  prefix?: string;
}

/** An app's form follows from the shape of its example, so that no app needs one of its own. */
export function SettingsFields({
  values,
  example,
  errorAt,
  onChange,
  prefix = '',
}: FieldsProps): ReactElement[] {
  return Object.entries(example).map(([name, sample]) => {
    const value = values[name];
    const set = (changed: unknown): void => onChange({ ...values, [name]: changed });
    const field = {
      label: translate({ key: `apps:fields.${name}` }),
      error: errorAt(prefix + name),
    };
    if (typeof sample === 'boolean')
      return (
        <Checkbox
          key={name}
          {...field}
          className="py-3 self-end"
          checked={value === true}
          onChange={({ target }) => set(target.checked)}
        />
      );
    if (typeof sample === 'string')
      return (
        <TextField
          key={name}
          {...field}
          className="min-w-40 flex-1"
          value={value as string}
          onChange={({ target }) => set(target.value)}
        />
      );
    if (typeof sample === 'number') {
      return (
        <TextField
          key={name}
          {...field}
          type="number"
          inputMode="numeric"
          className={prefix ? 'w-24' : 'min-w-40 flex-1'}
          value={Number.isNaN(value) ? '' : (value as number)}
          onChange={({ target }) => set(target.valueAsNumber)}
        />
      );
    }
    const entries = value as Values[];
    const [shape = {}] = sample as Values[];
    const blank = Object.fromEntries(
      Object.entries(shape).map(([key, one]) => [key, typeof one === 'string' ? '' : one]),
    );
    return (
      <fieldset key={name} className="flex w-full min-w-0 flex-col gap-2">
        <legend className="mb-2 text-sm font-semibold">{field.label}</legend>
        {entries.map((entry, index) => (
          <div
            key={index}
            className="relative flex flex-wrap gap-x-3 gap-y-1 rounded-control border border-line p-3"
          >
            <SettingsFields
              values={entry}
              example={shape}
              errorAt={errorAt}
              prefix={`${name}.${index}.`}
              onChange={(changed) => set(entries.with(index, changed))}
            />
            <IconButton
              size="sm"
              icon={X}
              label={t('screen.remove', { number: index + 1 })}
              className="absolute top-0.5 right-0.5"
              onClick={() => set(entries.toSpliced(index, 1))}
            />
          </div>
        ))}
        <FieldNote id={`${name}-note`} error={field.error} />
        <Button
          size="sm"
          variant="secondary"
          icon={Plus}
          className="self-start"
          onClick={() => set([...entries, blank])}
        >
          {t('screen.add')}
        </Button>
      </fieldset>
    );
  });
}
