import { MicOff, ShieldCheck } from 'lucide-react';
import { createContext, use, useState, type ReactElement, type ReactNode } from 'react';
import { LazyPart } from '../../shell/Crashes.tsx';
import { lazyView } from '../../shell/lazy-view.ts';
import { t } from '../texts.ts';
import { useIsListed } from './useRank.ts';

const PersonDialog = lazyView(() => import('./PersonDialog.tsx'));

export interface Person {
  username: string;
  /** The chat line from which they were picked. */
  line?: { id: string; text: string };
}

const PickContext = createContext<(person: Person) => void>(() => {});

/** Holds the dialog about one person, which outlasts the row that opened it. */
export function PeopleProvider({ children }: { children: ReactNode }): ReactElement {
  const [person, pick] = useState<Person>();
  return (
    <PickContext value={pick}>
      {children}
      {person && (
        <LazyPart>
          <PersonDialog {...person} onClose={() => pick(undefined)} />
        </LazyPart>
      )}
    </PickContext>
  );
}

const MARK = 'ml-1 inline size-3.5 align-[-2px]';

/** Wraps a name. In the chat it is no tab stop, or the keyboard would have 200 to pass. */
export function PersonButton({
  children,
  ...person
}: Person & { children: ReactNode }): ReactElement {
  const pick = use(PickContext);
  const isModerator = useIsListed('moderatorUsernameList', person.username);
  const isSilenced = useIsListed('silencedUsernameList', person.username);
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      tabIndex={person.line && -1}
      onClick={() => pick(person)}
      className="max-w-full cursor-pointer rounded-sm text-left -outline-offset-2 select-text hover:underline"
    >
      {children}
      {isModerator && (
        <ShieldCheck role="img" aria-label={t('marks.moderator')} className={`${MARK} text-info`} />
      )}
      {isSilenced && (
        <MicOff role="img" aria-label={t('marks.silenced')} className={`${MARK} text-muted`} />
      )}
    </button>
  );
}
