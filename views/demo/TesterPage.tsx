import { useSelector } from '@xstate/react';
import type { ReactElement } from 'react';
import { useLocation } from 'react-router-dom';
import { bindTester } from '#actors/demo/tester.ts';
import { Page } from '../shell/Page.tsx';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { ErrorState, LoadingState } from '../ui/States.tsx';
import { ControlGrid } from './ControlGrid.tsx';
import { Mailbox } from './Mailbox.tsx';
import { t } from './texts.ts';

const scrollTo = (element: HTMLElement | null): void => element?.scrollIntoView();

export default function TesterPage(): ReactElement {
  const tester = useBoundActor(bindTester);
  const snapshot = useSelector(tester, (current) => current);
  const { demo, error } = snapshot.context;
  const wantsMail = useLocation().hash === '#mail';
  const cancel = (): void => tester.send({ type: 'tester.cancel' });

  function content(): ReactElement {
    if (snapshot.hasTag('failed'))
      return <ErrorState error={error} onRetry={() => tester.send({ type: 'tester.retry' })} />;
    if (snapshot.hasTag('resetting')) return <LoadingState label={t('reset.waiting')} />;
    if (!demo) return <LoadingState />;
    return (
      <>
        <ControlGrid
          controls={demo.controls}
          onAdjust={(adjustment) => tester.send({ type: 'tester.adjust', adjustment })}
          onReset={() => tester.send({ type: 'tester.reset' })}
        />
        <div id="mail" className="scroll-mt-20" ref={wantsMail ? scrollTo : undefined}>
          <Mailbox mails={demo.mails} />
        </div>
      </>
    );
  }

  return (
    <Page title={t('title')} layout="wide">
      <div className="mx-auto flex max-w-6xl flex-col gap-4">
        <header>
          <h1 className="font-display text-3xl font-bold">{t('title')}</h1>
          <p className="mt-1 text-muted">
            {t('introduction')}{' '}
            <a className="link" href="/statecharts/">
              {t('studio')}
            </a>
          </p>
        </header>
        {content()}
      </div>
      {snapshot.hasTag('confirming') && (
        <Dialog
          title={t('reset.question')}
          description={t('reset.about')}
          onClose={cancel}
          footer={
            <>
              <Button variant="secondary" onClick={cancel}>
                {t('reset.cancel')}
              </Button>
              <Button variant="danger" onClick={() => tester.send({ type: 'tester.confirm' })}>
                {t('reset.confirm')}
              </Button>
            </>
          }
        />
      )}
    </Page>
  );
}
