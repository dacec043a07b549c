import clsx from 'clsx';
import { Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { clearHistory } from '#actors/browse/member.ts';
import { useAction } from '../../shell/useAction.ts';
import { useApp } from '../../shell/useApp.ts';
import { useSettings } from '../../shell/useSettings.ts';
import { Button } from '../../ui/Button.tsx';
import { Switch } from '../../ui/Toggles.tsx';
import { t } from '../more-texts.ts';

export default function HistoryControls({
  onCleared,
  className,
}: {
  onCleared?: () => void;
  className?: string;
}): ReactElement {
  const app = useApp();
  const { values, save } = useSettings();
  const clearing = useAction(clearHistory, () => {
    app.toast({ appearance: 'success', text: t('history.cleared') });
    onCleared?.();
  });
  return (
    <div className={clsx('flex flex-col gap-4', className)}>
      <Switch
        label={t('history.keep')}
        hint={t('history.keepHint')}
        checked={values.view_history_enabled === '1'}
        onChange={({ target: { checked } }) => {
          save({ view_history_enabled: checked ? '1' : '0' });
          if (!checked) clearing.run();
        }}
      />
      <Button
        variant="secondary"
        icon={Trash2}
        busy={clearing.isBusy}
        className="self-start"
        onClick={() => clearing.run()}
      >
        {t('history.clear')}
      </Button>
    </div>
  );
}
