import type { ReactElement, ReactNode } from 'react';
import type { Action } from '#views/shell/useAction.ts';
import { Button } from '#views/ui/Button.tsx';
import { valuesOf } from '#views/ui/form-values.ts';
import { Notice } from '#views/ui/Notice.tsx';
import { t } from '../texts.ts';

interface SavedFormProps {
  saving: Pick<Action<never, unknown>, 'isBusy' | 'isDone' | 'errorText' | 'reset'>;
  onSave: (values: Record<string, string>) => void;
  children: ReactNode;
}

/** Fields above a Save button, which says how it went. */
export function SavedForm({ saving, onSave, children }: SavedFormProps): ReactElement {
  return (
    <form
      className="flex flex-col gap-5"
      onChange={saving.reset}
      onSubmit={(event) => {
        event.preventDefault();
        onSave(valuesOf(event.currentTarget));
      }}
    >
      {children}
      {saving.errorText && <Notice tone="error">{saving.errorText}</Notice>}
      <div className="flex items-center gap-3">
        <Button type="submit" busy={saving.isBusy}>
          {t('library.save')}
        </Button>
        <p role="status" className="text-sm text-success">
          {saving.isDone && t('shop.saved')}
        </p>
      </div>
    </form>
  );
}
