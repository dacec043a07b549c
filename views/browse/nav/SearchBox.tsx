import clsx from 'clsx';
import { Search } from 'lucide-react';
import { useId, useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { searchPathOf } from '#protocol/browse/rules.ts';
import { LazyPart } from '../../shell/Crashes.tsx';
import { lazyView } from '../../shell/lazy-view.ts';
import { t } from '../texts.ts';

const Suggestions = lazyView(() => import('./Suggestions.tsx'));

export function SearchBox({
  initial = '',
  autoFocus,
  className,
}: {
  initial?: string;
  autoFocus?: boolean;
  className?: string;
}): ReactElement {
  const navigate = useNavigate();
  const listId = useId();
  const [input, setInput] = useState<HTMLInputElement | null>(null);
  const [text, setText] = useState(initial);
  const [isTyping, setTyping] = useState(false);
  const [activeId, setActiveId] = useState<string>();
  const isOpen = isTyping && text.trim() !== '';

  function go(path: string): void {
    setTyping(false);
    input?.blur();
    void navigate(path);
  }

  return (
    <form
      role="search"
      className={clsx('relative min-w-0', className)}
      onSubmit={(event) => {
        event.preventDefault();
        go(searchPathOf(text));
      }}
    >
      <Search className="pointer-events-none absolute top-3 left-3.5 size-4 text-muted" />
      <input
        ref={setInput}
        type="search"
        role="combobox"
        aria-label={t('search')}
        aria-autocomplete="list"
        aria-expanded={isOpen}
        aria-controls={listId}
        aria-activedescendant={isOpen ? activeId : undefined}
        placeholder={t('search')}
        autoComplete="off"
        enterKeyHint="search"
        maxLength={100}
        autoFocus={autoFocus}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setTyping(true);
        }}
        onBlur={() => setTyping(false)}
        onKeyDown={({ key }) => key === 'Escape' && setTyping(false)}
        className="h-10 w-full rounded-full bg-soft pr-4 pl-10 text-base text-ellipsis placeholder:text-muted focus-visible:outline-offset-0 sm:text-sm"
      />
      {isOpen && input && (
        <LazyPart>
          <Suggestions
            id={listId}
            text={text.trim()}
            input={input}
            onActive={setActiveId}
            onChoose={go}
          />
        </LazyPart>
      )}
    </form>
  );
}
