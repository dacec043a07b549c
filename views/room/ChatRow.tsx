import clsx from 'clsx';
import { Megaphone, Shield } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import type { Entry } from '#machines/room/transcript.ts';
import { A_USER } from '#protocol/moderation/room.ts';
import { reword, useLanguage } from '../locales/language.ts';
import { WithEmoticons } from '../media/RoomEmoticons.tsx';
import { PersonButton } from '../moderation/room/People.tsx';
import { t as moderation } from '../moderation/texts.ts';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { inkOf } from './chat-look.ts';
import { t } from './texts.ts';
import { UserName } from './UserName.tsx';

const LARGE_TIP_TOKENS = 100;

/** `bdi` and the clipping keep one line's direction marks and stacked accents off its neighbours. */
export const ROW = 'shrink-0 overflow-hidden px-3 py-1 leading-[1.43] wrap-anywhere';

/** A subject is the model's own text, and so is whatever an app says that is none of its phrases. */
function wordNotice({ notice, text }: Extract<Entry, { kind: 'notice' }>): string {
  if (notice === 'subject') return text;
  return reword(text, notice === 'follow' ? 'browse' : 'apps');
}

export const ChatRow = memo(function ChatRow({
  entry,
  host,
}: {
  entry: Entry;
  host: string;
}): ReactElement {
  useLanguage();
  const text = <bdi>{entry.kind === 'notice' ? wordNotice(entry) : entry.text}</bdi>;
  switch (entry.kind) {
    case 'message':
      return (
        <p className={ROW}>
          <PersonButton
            username={entry.username}
            line={{ id: entry.key.replace('message-', ''), text: entry.text }}
          >
            <UserName {...entry} isHost={entry.username.toLowerCase() === host} />
          </PersonButton>{' '}
          <bdi style={inkOf(entry.color)}>
            <WithEmoticons text={entry.text} />
          </bdi>
        </p>
      );
    case 'tip':
      return (
        <p
          className={clsx(
            ROW,
            'mx-2 my-1 rounded-control border-l-4 border-accent bg-accent-soft py-2 pl-2.5',
            entry.tokens >= LARGE_TIP_TOKENS && 'text-[1.15em] shadow-glow ring-1 ring-accent',
          )}
        >
          <span className="font-semibold">{entry.username || t('chat.someone')}</span>{' '}
          {t('chat.tipped')}{' '}
          <TokenAmount amount={entry.tokens} className="align-top text-accent-ink" />
          {entry.text && <span className="block"> {text}</span>}
        </p>
      );
    case 'moderation': {
      const { username, state, value } = entry.change;
      const name = username === A_USER ? moderation('notices.someone') : username;
      return (
        <p className={clsx(ROW, 'text-[0.86em] text-muted')}>
          <Shield className="mr-1.5 inline size-3.5 align-[-3px]" />
          {moderation(`notices.${value ? 'set' : 'clear'}.${state}`, { name })}
        </p>
      );
    }
    case 'show':
      return (
        <p
          className={clsx(
            ROW,
            'mx-2 my-1 rounded-control bg-accent py-2 text-center font-bold text-on-accent',
          )}
        >
          {t(`chat.entered.${entry.notice}`)}
        </p>
      );
    case 'notice':
      return (
        <p className={clsx(ROW, 'mx-2 my-1 rounded-control bg-info-soft py-1.5')}>
          <Megaphone className="mr-1.5 inline size-3.5 align-[-2px] text-info" />
          {entry.notice === 'subject' && (
            <b className="font-semibold">{t('chat.subjectChanged')} </b>
          )}
          {text}
        </p>
      );
  }
});
