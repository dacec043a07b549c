import { Bot, ImageIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { setPortrait } from '#actors/ai/calls.ts';
import type { Exchange, Persona } from '#protocol/ai/records.ts';
import { ReportButton } from '../moderation/ReportButton.tsx';
import { useStickToBottom } from '../room/useStickToBottom.ts';
import { useAction } from '../shell/useAction.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Picture } from '../ui/Picture.tsx';
import { Spinner } from '../ui/Spinner.tsx';
import { EmptyState } from '../ui/States.tsx';
import { AiBadge } from './AiBadge.tsx';
import { nameOf } from './PersonaGrid.tsx';
import { t } from './texts.ts';

const BUBBLE =
  'max-w-[85%] overflow-hidden rounded-2xl px-3.5 py-2 text-sm wrap-anywhere whitespace-pre-line';

interface LogProps {
  persona: Persona;
  exchanges: Exchange[];
  crisisHelp: string;
  onChange: () => void;
}

function Delivered({
  persona,
  exchange,
  onChange,
}: LogProps & { exchange: Exchange }): ReactElement {
  const { id, reply, imageUrl, message } = exchange;
  const { isAdmin } = useIdentity().user;
  const portrait = useAction(setPortrait, onChange);
  if (!reply && !imageUrl) return <p className="text-sm text-muted">{t('chat.removed')}</p>;
  return (
    <div className="flex flex-col items-start gap-1">
      <div className="flex items-center gap-1.5 text-xs text-muted">
        <AiBadge />
        {nameOf(persona)}
        <ReportButton
          size="sm"
          kind="ai_message"
          id={id}
          name={t('chat.answer')}
          className="text-muted"
        />
      </div>
      {reply && (
        <p className={`${BUBBLE} rounded-tl-md bg-soft`}>
          <bdi>{reply}</bdi>
        </p>
      )}
      {imageUrl && (
        <a
          href={imageUrl}
          target="_blank"
          rel="noreferrer"
          className="w-72 max-w-[85%] rounded-2xl"
        >
          <Picture
            ratio="1:1"
            src={imageUrl}
            alt={t('chat.picture', { message })}
            className="rounded-2xl"
          />
        </a>
      )}
      {imageUrl && isAdmin && (
        <Button
          size="sm"
          variant="secondary"
          busy={portrait.isBusy}
          onClick={() => portrait.run({ params: { id: persona.id }, body: { exchange_id: id } })}
        >
          {t('chat.usePortrait')}
        </Button>
      )}
      {portrait.errorText && <Notice tone="error">{portrait.errorText}</Notice>}
    </div>
  );
}

function Answer(props: LogProps & { exchange: Exchange }): ReactNode {
  const { state, kind, failure, tokens } = props.exchange;
  switch (state) {
    case 'generating':
      return (
        <p className="flex items-center gap-2 text-sm text-muted">
          <Spinner decorative className="size-4" />
          {t(kind === 'text' ? 'chat.writing' : 'chat.drawing')}
        </p>
      );
    case 'inReview':
      return <Notice>{t('chat.inReview')}</Notice>;
    case 'referred':
      return (
        <Notice title={t('chat.crisisTitle')}>
          {t('chat.crisis')} {props.crisisHelp}
        </Notice>
      );
    case 'refunded':
      return (
        <Notice tone="warning" title={kind === 'image' ? t('imageFailed') : undefined}>
          {t(`failures.${failure ?? 'unavailable'}`)}{' '}
          {tokens > 0 && t('chat.refunded', { count: tokens })}
        </Notice>
      );
    case 'delivered':
      return <Delivered {...props} />;
  }
}

export function ExchangeLog(props: LogProps): ReactElement {
  const { persona, exchanges } = props;
  const last = exchanges.at(-1);
  const { scroller, onScroll } = useStickToBottom(last && `${last.id} ${last.state}`);
  const notice = t(persona.botOf ? 'aboutBot' : 'about', { name: persona.displayName });
  return (
    <div
      ref={scroller}
      onScroll={onScroll}
      tabIndex={0}
      role="log"
      aria-label={t('chat.log')}
      className="flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto overscroll-contain p-4 -outline-offset-2"
    >
      {exchanges.length === 0 && (
        <EmptyState icon={Bot} title={t('chat.empty')} text={`${persona.bio} ${notice}`} />
      )}
      {exchanges.map((exchange, index) => (
        <div key={exchange.id} className="flex flex-col gap-2 first:mt-auto">
          {(exchange.reminds || index === 0) && (
            <p className="text-center text-xs text-muted">{notice}</p>
          )}
          <p className={`${BUBBLE} self-end rounded-br-md bg-accent text-on-accent`}>
            {exchange.kind === 'image' && (
              <ImageIcon className="mr-1.5 inline size-4 align-[-3px]" />
            )}
            <bdi>{exchange.message}</bdi>
          </p>
          <Answer {...props} exchange={exchange} />
        </div>
      ))}
    </div>
  );
}
