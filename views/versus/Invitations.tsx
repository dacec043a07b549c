import { useEffect, type ReactElement, type ReactNode } from 'react';
import { ring } from '#actors/shows/ring.ts';
import { answerInvitation } from '#actors/versus/calls.ts';
import { inviteEvents } from '#protocol/versus/events.ts';
import type { Invitation } from '#protocol/versus/records.ts';
import { formatNumber } from '../locales/format.ts';
import { useAction } from '../shell/useAction.ts';
import { useApp } from '../shell/useApp.ts';
import { useLobbyEvent } from '../shell/useLive.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { Button } from '../ui/Button.tsx';
import { useDesk, useSecondsLeft } from './hooks.ts';
import { t } from './texts.ts';

/** It takes no focus, so that typing cannot answer it. */
export function InvitationCard(props: {
  invitation: Invitation;
  onAnswered: () => void;
}): ReactElement {
  const { id, isOwn, model } = props.invitation;
  const answer = useAction(answerInvitation, props.onAnswered);
  const seconds = useSecondsLeft(props.invitation);
  const title = t(isOwn ? 'invitation.sent' : 'invitation.received', { name: model.displayName });
  useEffect(() => (isOwn ? undefined : ring(title)), [isOwn, title]);
  const button = (label: string, isAccepted: boolean): ReactElement => (
    <Button
      variant={isAccepted ? 'primary' : 'secondary'}
      busy={answer.isBusy && answer.input?.isAccepted === isAccepted}
      onClick={() => answer.run({ id, isAccepted })}
    >
      {label}
    </Button>
  );

  return (
    <section
      aria-label={t('invitation.label')}
      className="flex shrink-0 animate-rise flex-wrap items-center gap-3 rounded-card border-2 border-info bg-raised p-3"
    >
      <Avatar name={model.displayName} src={model.avatarUrl} />
      <div className="min-w-40 flex-1">
        <p role="alert" className="font-display font-bold wrap-anywhere">
          {title}
        </p>
        {!isOwn && <p className="text-sm text-muted">{t('invitation.terms')}</p>}
        {answer.errorText && (
          <p role="alert" className="text-sm text-danger">
            {answer.errorText}
          </p>
        )}
      </div>
      <div className="ml-auto flex items-center gap-2">
        <span role="timer" className="text-sm text-muted tabular-nums">
          {formatNumber(seconds, { style: 'unit', unit: 'second', unitDisplay: 'narrow' })}
        </span>
        {button(t(isOwn ? 'invitation.withdraw' : 'invitation.decline'), false)}
        {!isOwn && button(t('invitation.accept'), true)}
      </div>
    </section>
  );
}

/** Shows an invitation that has come, and says what became of one that was not accepted. */
export function Invitations(): ReactNode {
  const app = useApp();
  const desk = useDesk();
  const invitation = desk.data?.invitation;
  useLobbyEvent(inviteEvents.rejected, ({ reason }) =>
    app.toast({ appearance: 'info', text: t(`invitation.${reason}`) }),
  );
  if (!invitation || invitation.isOwn) return null;
  return <InvitationCard key={invitation.id} invitation={invitation} onAnswered={desk.reload} />;
}
