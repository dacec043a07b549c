import { useSelector } from '@xstate/react';
import { CalendarX, FileQuestionMark, PenLine } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useParams } from 'react-router-dom';
import { bindLegalSigning } from '#actors/verification/legal.ts';
import { IDENTITY_PATH } from '#protocol/verification/application-routes.ts';
import { describeFailure } from '../locales/failure.ts';
import { formatDate } from '../locales/format.ts';
import { Page } from '../shell/Page.tsx';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { Button, buttonClass } from '../ui/Button.tsx';
import { Card } from '../ui/Card.tsx';
import { TextField } from '../ui/Field.tsx';
import { valuesOf } from '../ui/form-values.ts';
import { Notice } from '../ui/Notice.tsx';
import { EmptyState, ErrorState, LoadingState } from '../ui/States.tsx';
import { t } from './texts.ts';

export default function SigningPage(): ReactElement {
  const { id = '' } = useParams();
  return <Signing key={id} id={id} />;
}

function Signing({ id }: { id: string }): ReactElement {
  const actor = useBoundActor(bindLegalSigning, { id });
  const snapshot = useSelector(actor, (current) => current);
  const { document, error } = snapshot.context;
  const title = document?.title ?? t('signing.title');
  const gone = snapshot.hasTag('expired') ? 'expired' : snapshot.hasTag('notFound') && 'notFound';

  return (
    <Page title={title} className="flex flex-1 flex-col gap-5">
      <h1 className={document ? 'font-display text-3xl font-bold' : 'sr-only'}>{title}</h1>
      {snapshot.hasTag('loading') && <LoadingState />}
      {snapshot.hasTag('failed') && (
        <ErrorState error={error} onRetry={() => actor.send({ type: 'document.retry' })} />
      )}
      {gone && (
        <EmptyState
          icon={gone === 'expired' ? CalendarX : FileQuestionMark}
          title={t(`signing.${gone}`)}
          text={t(`signing.${gone}Text`)}
        >
          <Link to={IDENTITY_PATH} className={buttonClass({ variant: 'secondary' })}>
            {t('identity.open')}
          </Link>
        </EmptyState>
      )}
      {document && (
        <Card className="p-5 leading-relaxed wrap-break-word whitespace-pre-line sm:p-8">
          {document.document_text}
        </Card>
      )}
      {document && snapshot.hasTag('signed') && (
        <>
          <Notice tone="success">
            {document.signed_at
              ? t('signing.signedOn', { date: formatDate(document.signed_at) })
              : t('signing.signed')}
          </Notice>
          <Link
            to={document.next}
            className={buttonClass({ size: 'lg', className: 'sm:self-start' })}
          >
            {t('continue')}
          </Link>
        </>
      )}
      {document && !snapshot.hasTag('signed') && (
        <form
          className="flex flex-col gap-4"
          onSubmit={(event) => {
            event.preventDefault();
            actor.send({
              type: 'document.sign',
              signature: valuesOf(event.currentTarget).signature ?? '',
            });
          }}
        >
          <TextField
            required
            name="signature"
            maxLength={200}
            autoComplete="off"
            label={t('signing.signature')}
            hint={t('signing.hint')}
            error={error ? describeFailure(error) : undefined}
          />
          <Button
            type="submit"
            size="lg"
            icon={PenLine}
            busy={snapshot.hasTag('busy')}
            className="sm:self-start"
          >
            {t('signing.sign')}
          </Button>
        </form>
      )}
    </Page>
  );
}
