import { useState, type ReactElement } from 'react';
import { startApp } from '#actors/apps/calls.ts';
import { useAction } from '../shell/useAction.ts';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { aboutOf, nameOf, type AppLook } from './look.ts';
import { SettingsFields, type Values } from './SettingsFields.tsx';
import { t } from './texts.ts';

interface SetUpDialogProps {
  look: AppLook;
  saved: { settings?: unknown; isRunning: boolean } | undefined;
  onStarted: () => void;
  onClose: () => void;
}

export function SetUpDialog({
  look: { app, Panel },
  saved,
  onStarted,
  onClose,
}: SetUpDialogProps): ReactElement {
  const [values, setValues] = useState((saved?.settings ?? app.example) as Values);
  const start = useAction(startApp, onStarted);
  const { data: settings, error } = app.settings.safeParse(values);
  const state = error ? undefined : app.start(settings, 0);
  return (
    <ConfirmDialog
      size="lg"
      title={nameOf(app)}
      description={`${aboutOf(app)} ${saved?.isRunning ? t('screen.restartText') : ''}`}
      confirmLabel={t(saved?.isRunning ? 'screen.restart' : 'screen.start')}
      busy={start.isBusy}
      disabled={error !== undefined}
      error={start.errorText}
      onConfirm={() => start.run({ params: { id: app.id }, body: { settings } })}
      onClose={onClose}
    >
      <div className="flex flex-wrap gap-3">
        <SettingsFields
          values={values}
          example={app.example as Values}
          errorAt={(path) => error?.issues.find((issue) => issue.path.join('.') === path)?.message}
          onChange={setValues}
        />
      </div>
      {!error && (
        <section aria-label={t('screen.preview')} className="rounded-card bg-canvas p-4">
          <div className="mx-auto flex max-w-84 flex-col gap-3">
            <h3 className="text-sm font-semibold text-muted">{t('screen.preview')}</h3>
            <Panel
              {...{ settings, state }}
              skewMs={0}
              options={(app.offers?.(settings, state) ?? []).map((offer) => ({
                ...offer,
                appId: app.id,
                value: offer.choice,
              }))}
              onPick={undefined}
            />
          </div>
        </section>
      )}
    </ConfirmDialog>
  );
}
