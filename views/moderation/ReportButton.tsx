import { Flag } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { ReportKind } from '#protocol/moderation/cases.ts';
import { LazyPart } from '../shell/Crashes.tsx';
import { lazyView } from '../shell/lazy-view.ts';
import { Button, IconButton, type ButtonLook } from '../ui/Button.tsx';
import { t } from '../ui/texts.ts';

const ReportDialog = lazyView(() => import('./ReportDialog.tsx'));

export interface ReportTarget {
  kind: ReportKind;
  /** A username for a `room` or a `profile`. */
  id: string | number;
  /** What the dialog calls it, such as a username or a title. */
  name: string;
}

/** For a menu item, which is gone by the time that its dialog shows. */
export function LazyReportDialog(props: ReportTarget & { onClose: () => void }): ReactElement {
  return (
    <LazyPart>
      <ReportDialog {...props} />
    </LazyPart>
  );
}

export function ReportButton({
  kind,
  id,
  name,
  withLabel,
  ...look
}: ReportTarget & ButtonLook & { withLabel?: boolean }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const button = { variant: 'ghost', icon: Flag, onClick: () => setOpen(true), ...look } as const;
  return (
    <>
      {withLabel ? (
        <Button {...button}>{t('report')}</Button>
      ) : (
        <IconButton {...button} label={t('reportNamed', { name })} />
      )}
      {isOpen && <LazyReportDialog {...{ kind, id, name }} onClose={() => setOpen(false)} />}
    </>
  );
}
