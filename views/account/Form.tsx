import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import type { FormValues } from '#machines/account/form.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import type { FormControl } from './useForm.ts';

interface FormProps {
  form: FormControl;
  submitLabel: string;
  children?: ReactNode;
}

/** Fields, the refusal that belongs to none of them, and the button. */
export function Form({ form, submitLabel, children }: FormProps): ReactElement {
  const element = useRef<HTMLFormElement>(null);
  const wasSubmitted = useRef(false);

  // After a try, the keyboard goes to the first mistake. While typing it must stay put.
  useEffect(() => {
    if (!wasSubmitted.current) return;
    element.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [form.problems]);

  return (
    <form
      ref={element}
      noValidate
      className="flex flex-col gap-4"
      onChange={({ target }) => {
        wasSubmitted.current = false;
        const group = (target as Element).closest('fieldset');
        form.edit((group ?? (target as Element)).getAttribute('name') ?? '');
      }}
      onSubmit={(event) => {
        event.preventDefault();
        wasSubmitted.current = true;
        form.submit(Object.fromEntries(new FormData(event.currentTarget)) as FormValues);
      }}
    >
      {children}
      {form.error && <Notice tone="error">{form.error}</Notice>}
      <Button type="submit" size="lg" busy={form.isBusy} disabled={form.isThrottled}>
        {submitLabel}
      </Button>
    </form>
  );
}
