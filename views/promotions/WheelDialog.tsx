import { Gift } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadWheel, spin } from '#actors/promotions/calls.ts';
import { promotionEvents } from '#protocol/promotions/routes.ts';
import { useLobbyEvent } from '../shell/useLive.ts';
import type { ModalProps } from '../shell/Modals.tsx';
import { useAction } from '../shell/useAction.ts';
import { useResource } from '../shell/useResource.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Disc } from './Disc.tsx';
import { Odds } from './Odds.tsx';
import { t } from './texts.ts';

export default function WheelDialog({ wheel, onClose }: ModalProps<'wheel'>): ReactElement {
  const standing = useResource(loadWheel, wheel);
  useLobbyEvent(promotionEvents.spins, standing.reload);
  const [disc, setDisc] = useState({ index: 0, round: 0, isTurning: false });
  const draw = useAction(spin, ({ index }) => {
    setDisc({ index, round: disc.round + 1, isTurning: true });
    standing.reload();
  });
  const won = draw.isDone && !disc.isTurning && draw.output;

  return (
    <Dialog title={t(`wheel.${wheel}`)} description={t('wheel.text')} onClose={onClose}>
      <Loaded resource={standing}>
        {({ prizes, spins }) =>
          prizes.length === 0 ? (
            <EmptyState icon={Gift} title={t('wheel.off')} />
          ) : (
            <div className="flex flex-col gap-4">
              <Disc
                {...disc}
                prizes={prizes}
                onStop={() => setDisc({ ...disc, isTurning: false })}
              />
              <p role="status" className="min-h-7 text-center font-display text-lg font-semibold">
                {won
                  ? t('wheel.won', { count: won.tokens })
                  : !disc.isTurning && t('wheel.spins', { count: spins })}
              </p>
              {won && won.on_hold && <Notice>{t('onHold')}</Notice>}
              {draw.errorText && <Notice tone="error">{draw.errorText}</Notice>}
              {spins > 0 || disc.isTurning ? (
                <Button
                  size="lg"
                  busy={draw.isBusy || disc.isTurning}
                  onClick={() => draw.run({ params: { wheel } })}
                >
                  {won ? t('wheel.again', { count: spins }) : t('wheel.spin')}
                </Button>
              ) : (
                <Button size="lg" variant="secondary" onClick={onClose}>
                  {t('done')}
                </Button>
              )}
              <Odds prizes={prizes} />
            </div>
          )
        }
      </Loaded>
    </Dialog>
  );
}
