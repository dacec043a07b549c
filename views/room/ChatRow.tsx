import clsx from 'clsx';
import { Megaphone } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import type { Entry } from '#machines/room/transcript.ts';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { t } from './texts.ts';
import { UserName } from './UserName.tsx';

const LARGE_TIP_TOKENS = 100;

/** `bdi` and the clipping keep one line's direction marks and stacked accents off its neighbours. */
export const ROW = 'shrink-0 overflow-hidden px-3 py-1 text-sm/5 wrap-anywhere';

export const ChatRow = memo(function ChatRow({
  entry,
  host,
}: {
  entry: Entry;
  host: string;
}): ReactElement {
  const text = <bdi>{entry.text}</bdi>;
  switch (entry.kind) {
    case 'message':
      return (
        <p className={ROW}>
          <UserName {...entry} isHost={entry.username.toLowerCase() === host} /> {text}
        </p>
      );
    case 'tip':
      return (
        <p
          className={clsx(
            ROW,
            'mx-2 my-1 rounded-control border-l-4 border-accent bg-accent-soft py-2 pl-2.5',
            entry.tokens >= LARGE_TIP_TOKENS && 'text-base/6 shadow-glow ring-1 ring-accent',
          )}
        >
          <span className="font-semibold">{entry.username || t('chat.someone')}</span>{' '}
          {t('chat.tipped')}{' '}
          <TokenAmount amount={entry.tokens} className="align-top text-accent-ink" />
          {entry.text && <span className="block text-sm/5"> {text}</span>}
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
