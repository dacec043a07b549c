import clsx from 'clsx';
import { ChevronDown, Eye, EyeOff } from 'lucide-react';
import { useId, useState, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import { IconButton } from './Button.tsx';
import { t } from './texts.ts';

/** The look of an input. Its text is 16px on phones, below which iOS zooms in. */
export const inputClass = clsx(
  'h-11 w-full min-w-0 rounded-control border border-line-strong bg-surface px-3 text-base text-ink',
  'placeholder:text-muted focus-visible:outline-offset-0 disabled:opacity-60 sm:text-sm',
  'aria-invalid:border-danger',
);

export interface FieldProps {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  hint?: string;
  error?: string;
  /** Goes on the whole field, label included. */
  className?: string;
}

interface ControlProps {
  id: string;
  'aria-invalid': true | undefined;
  'aria-describedby': string | undefined;
}

/** Ties a label, and a hint or an error, to the control that `children` renders. */
export function Field({
  label,
  hideLabel,
  hint,
  error,
  className,
  children,
}: FieldProps & { children: (control: ControlProps) => ReactNode }): ReactElement {
  const id = useId();
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1.5', className)}>
      <label htmlFor={id} className={hideLabel ? 'sr-only' : 'text-sm font-medium'}>
        {label}
      </label>
      <div className="relative">
        {children({
          id,
          'aria-invalid': error ? true : undefined,
          'aria-describedby': error || hint ? `${id}-note` : undefined,
        })}
      </div>
      <FieldNote id={`${id}-note`} hint={hint} error={error} />
    </div>
  );
}

export function FieldNote({
  id,
  hint,
  error,
}: Pick<FieldProps, 'hint' | 'error'> & { id: string }): ReactNode {
  if (error) {
    return (
      <p key="error" id={id} role="alert" className="text-sm text-danger">
        {error}
      </p>
    );
  }
  return (
    hint && (
      <p id={id} className="text-xs text-muted">
        {hint}
      </p>
    )
  );
}

type TextFieldProps = FieldProps & ComponentProps<'input'> & { trailing?: ReactNode };

/** `trailing` is one small button inside the input's right edge. */
export function TextField({
  label,
  hideLabel,
  hint,
  error,
  className,
  trailing,
  ...input
}: TextFieldProps): ReactElement {
  return (
    <Field {...{ label, hideLabel, hint, error, className }}>
      {(control) => (
        <>
          <input className={clsx(inputClass, trailing && 'pr-11')} {...control} {...input} />
          {trailing && (
            <div className="absolute inset-y-0 right-1.5 flex items-center">{trailing}</div>
          )}
        </>
      )}
    </Field>
  );
}

export function PasswordField(props: Omit<TextFieldProps, 'type' | 'trailing'>): ReactElement {
  const [isShown, setShown] = useState(false);
  return (
    <TextField
      type={isShown ? 'text' : 'password'}
      autoCapitalize="none"
      spellCheck={false}
      trailing={
        <IconButton
          size="sm"
          icon={isShown ? EyeOff : Eye}
          label={t(isShown ? 'hidePassword' : 'showPassword')}
          onClick={() => setShown(!isShown)}
        />
      }
      {...props}
    />
  );
}

/** The browser's own list, which is the best one on a phone. Its children are `<option>`s. */
export function SelectField({
  label,
  hideLabel,
  hint,
  error,
  className,
  ...select
}: FieldProps & ComponentProps<'select'>): ReactElement {
  return (
    <Field {...{ label, hideLabel, hint, error, className }}>
      {(control) => (
        <>
          <select
            className={clsx(inputClass, 'cursor-pointer appearance-none truncate pr-8')}
            {...control}
            {...select}
          />
          <ChevronDown className="pointer-events-none absolute top-3.5 right-2.5 size-4 text-muted" />
        </>
      )}
    </Field>
  );
}
