import { useSelector } from '@xstate/react';
import { ArrowLeft, Ban, ShieldAlert, ShieldCheck } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { bindAgeVerification } from '#actors/verification/age.ts';
import type { AgeInput } from '#machines/verification/age-verification.machine.ts';
import { describeFailure } from '../../locales/failure.ts';
import { useBoundActor } from '../../shell/useBoundActor.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Spinner } from '../../ui/Spinner.tsx';
import { EmptyState, ErrorState, LoadingState } from '../../ui/States.tsx';
import { PicturesForm } from '../PicturesForm.tsx';
import { t } from '../texts.ts';
import { CardForm } from './CardForm.tsx';
import { MethodPicker } from './MethodPicker.tsx';
import { HostedCard } from './Offer.tsx';

interface AgeFlowProps extends AgeInput {
  /** Starts afresh after a refused card. A dialog has closed by then. */
  onRestart?: () => void;
  /** Draws the frame: a dialog or a page. */
  children: (parts: { title: string; lead: string; body: ReactNode }) => ReactElement;
}

export function AgeFlow({ children, onRestart, ...input }: AgeFlowProps): ReactElement {
  const actor = useBoundActor(bindAgeVerification, input);
  const snapshot = useSelector(actor, (current) => current);
  const { status, method, error } = snapshot.context;
  const isBusy = snapshot.hasTag('busy');
  const errorText = error === undefined ? undefined : describeFailure(error);
  const hasFailed = Boolean(status?.failure) && snapshot.hasTag('picking');

  function step(): ReactNode {
    if (snapshot.hasTag('loading')) return <LoadingState />;
    if (snapshot.hasTag('failed'))
      return <ErrorState error={error} onRetry={() => actor.send({ type: 'status.retry' })} />;
    if (snapshot.hasTag('verified'))
      return <EmptyState icon={ShieldCheck} title={t('age.verified')} />;
    if (snapshot.hasTag('unavailable'))
      return <EmptyState icon={Ban} title={t('age.unavailable')} text={t('age.unavailableText')} />;
    if (snapshot.hasTag('card')) {
      if (status?.card_mode === 'hosted') return <HostedCard />;
      return (
        <CardForm
          isBusy={isBusy}
          onSubmit={(values) => actor.send({ type: 'card.submit', values })}
        />
      );
    }
    if (snapshot.hasTag('pictures')) {
      return (
        <PicturesForm
          submitLabel={t('age.sendPictures')}
          isBusy={isBusy}
          error={errorText}
          onSubmit={(pictures) => actor.send({ type: 'pictures.submit', pictures })}
        >
          {t('age.picturesText')}
        </PicturesForm>
      );
    }
    if (snapshot.hasTag('pending')) {
      return (
        <div role="status" className="flex flex-col items-center gap-4 py-4 text-center">
          <Spinner decorative className="size-8 text-accent-ink" />
          <p className="font-medium">{t('age.pending')}</p>
          {status?.pending === 'manual' && (
            <p className="text-sm text-muted">{t('age.pendingManual')}</p>
          )}
          {status?.is_provider_down && <Notice tone="warning">{t('age.providerDown')}</Notice>}
        </div>
      );
    }
    if (snapshot.hasTag('picking')) {
      return (
        <>
          {status?.failure?.reason && (
            <Notice tone="warning">{t('age.reason', status.failure)}</Notice>
          )}
          <MethodPicker
            methods={status?.methods ?? []}
            chosen={method}
            onPick={(picked) => actor.send({ type: 'method.pick', method: picked })}
          />
          {errorText && <Notice tone="error">{errorText}</Notice>}
          <Button size="lg" busy={isBusy} onClick={() => actor.send({ type: 'method.continue' })}>
            {t('continue')}
          </Button>
          <Link to="/support?flow=idverification" className="link self-center text-sm">
            {t('age.askSupport')}
          </Link>
        </>
      );
    }
    return (
      onRestart && (
        <EmptyState icon={ShieldAlert} title={t('age.failed')}>
          <Button onClick={onRestart}>{t('age.again')}</Button>
        </EmptyState>
      )
    );
  }

  const subject = input.needsCard ? 'cardRoom' : hasFailed ? 'retry' : 'first';
  return children({
    title: t(`age.${subject}.title`),
    lead: t(`age.${subject}.lead`),
    body: (
      <div className="flex flex-col gap-4">
        {status?.notice && <Notice className="whitespace-pre-line">{status.notice}</Notice>}
        {step()}
        {snapshot.can({ type: 'method.back' }) && (
          <Button
            variant="ghost"
            icon={ArrowLeft}
            onClick={() => actor.send({ type: 'method.back' })}
          >
            {t('age.back')}
          </Button>
        )}
      </div>
    ),
  });
}
