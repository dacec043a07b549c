import { Inbox, Mail } from 'lucide-react';
import type { ReactElement } from 'react';
import type { CaughtMail } from '#protocol/demo/routes.ts';
import { EmptyState } from '../ui/States.tsx';
import { ControlCard } from './ControlCard.tsx';
import { t } from './texts.ts';

function Letter({ to, subject, text }: CaughtMail): ReactElement {
  return (
    <li className="rounded-control border border-line p-3 wrap-anywhere">
      <h3 className="font-semibold">{subject}</h3>
      <p className="text-xs text-muted">{t('mail.to', { address: to })}</p>
      <p className="mt-2 text-sm whitespace-pre-line">
        {text.split(/(https?:\/\/\S+)/).map((part, at) =>
          at % 2 === 0 ? (
            part
          ) : (
            <a key={at} className="link" href={part}>
              {part}
            </a>
          ),
        )}
      </p>
    </li>
  );
}

export function Mailbox({ mails }: { mails: CaughtMail[] }): ReactElement {
  return (
    <ControlCard icon={Mail} title={t('mail.title')} about={t('mail.about')} command="mail">
      {mails.length === 0 ? (
        <EmptyState icon={Inbox} title={t('mail.none')} text={t('mail.noneHint')} />
      ) : (
        <ul className="grid w-full gap-3 lg:grid-cols-2">
          {mails.map((mail) => (
            <Letter key={mail.date + mail.text} {...mail} />
          ))}
        </ul>
      )}
    </ControlCard>
  );
}
