import type { ReactElement } from 'react';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { isAble } from '#protocol/toys/records.ts';
import type { Ability } from '#protocol/toys/rules.ts';
import { formatPercent } from '../locales/format.ts';
import { t as toyText } from '../toys/texts.ts';
import { Notice } from '../ui/Notice.tsx';
import { Aside } from './parts.tsx';
import { t } from './texts.ts';

interface DeviceNoteProps {
  toy: RoomRecord['lovense'];
  needs: readonly Ability[];
}

/** What a viewer should know of the room's device before tipping for it. */
export function DeviceNote({ toy, needs }: DeviceNoteProps): ReactElement {
  if (!toy || !isAble(toy, needs)) return <Notice>{t('panel.resting')}</Notice>;
  const limits = { strength: formatPercent(toy.maxStrength), seconds: toy.maxSeconds };
  return (
    <>
      {needs.includes('vibrate') && <Aside>{t('panel.limits', limits)}</Aside>}
      {toy.isSimulated && !needs.includes('chime') && <Aside>{toyText('simulatedAbout')}</Aside>}
    </>
  );
}
