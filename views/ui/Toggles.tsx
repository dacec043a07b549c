import clsx from 'clsx';
import { useId, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import { FieldNote } from './Field.tsx';

interface ToggleProps extends Omit<ComponentProps<'input'>, 'type' | 'children'> {
  label: ReactNode;
  hint?: string;
  error?: string;
}

/** For a setting that is on or off. The label is on the left. */
export function Switch({ label, hint, error, className, ...input }: ToggleProps): ReactElement {
  const id = useId();
  return (
    <div className={clsx('flex items-center justify-between gap-4', className)}>
      <div className="min-w-0">
        <label htmlFor={id} className="cursor-pointer text-sm font-medium">
          {label}
        </label>
        <FieldNote id={`${id}-note`} hint={hint} error={error} />
      </div>
      <input
        id={id}
        type="checkbox"
        role="switch"
        aria-describedby={hint || error ? `${id}-note` : undefined}
        className={clsx(
          'relative h-6 w-11 shrink-0 cursor-pointer appearance-none rounded-full bg-line-strong transition',
          'before:absolute before:top-0.5 before:left-0.5 before:size-5 before:rounded-full before:bg-white before:shadow before:transition',
          'checked:bg-accent checked:before:translate-x-5 disabled:cursor-default disabled:opacity-50',
        )}
        {...input}
      />
    </div>
  );
}

/** For a consent, or one of several choices. */
export function Checkbox({ label, hint, error, className, ...input }: ToggleProps): ReactElement {
  const id = useId();
  return (
    <div className={clsx('flex items-start gap-3', className)}>
      <input
        id={id}
        type="checkbox"
        aria-invalid={error ? true : undefined}
        aria-describedby={hint || error ? `${id}-note` : undefined}
        className="size-5 shrink-0 cursor-pointer accent-accent"
        {...input}
      />
      <div className="min-w-0 text-sm">
        <label htmlFor={id} className="cursor-pointer">
          {label}
        </label>
        <FieldNote id={`${id}-note`} hint={hint} error={error} />
      </div>
    </div>
  );
}
