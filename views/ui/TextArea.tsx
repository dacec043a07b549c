import clsx from 'clsx';
import type { ComponentProps, ReactElement } from 'react';
import { Field, inputClass, type FieldProps } from './Field.tsx';

export function TextArea({
  label,
  hideLabel,
  hint,
  error,
  className,
  ...textarea
}: FieldProps & ComponentProps<'textarea'>): ReactElement {
  return (
    <Field {...{ label, hideLabel, hint, error, className }}>
      {(control) => (
        <textarea
          rows={4}
          className={clsx(inputClass, 'block h-auto! py-2.5')}
          {...control}
          {...textarea}
        />
      )}
    </Field>
  );
}
