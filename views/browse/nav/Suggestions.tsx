import { Hash, Search } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { loadSuggestions } from '#actors/browse/catalogue.ts';
import { currentGender } from '#actors/browse/visitor.ts';
import { isLive, searchPathOf } from '#protocol/browse/rules.ts';
import { useResource } from '../../shell/useResource.ts';
import { Avatar } from '../../ui/Avatar.tsx';
import { t } from '../more-texts.ts';
import { pathFor } from '../place.ts';
import { StatusBadge } from '../StatusBadges.tsx';

interface SuggestionsProps {
  id: string;
  text: string;
  /** It keeps the focus, and its arrow keys move through the list. */
  input: HTMLInputElement;
  onActive: (optionId: string | undefined) => void;
  onChoose: (path: string) => void;
}

const ICON = 'size-8 shrink-0 rounded-full bg-soft p-2 text-muted';

export default function Suggestions({
  id,
  text,
  input,
  onActive,
  onChoose,
}: SuggestionsProps): ReactElement {
  const { data, isLoading } = useResource(loadSuggestions, text);
  // The last answer stays until the next one comes, so that the list does not flicker.
  const [shown, setShown] = useState(data);
  if (!isLoading && data !== shown) setShown(data);
  const [activePath, setActivePath] = useState<string>();

  const options = [
    ...(shown?.userList ?? []).map((room) => ({
      path: `/${room.username}`,
      label: room.displayName,
      before: <Avatar name={room.displayName} src={room.avatarUrl} size="sm" />,
      after: isLive(room.status) && <StatusBadge status={room.status} />,
    })),
    ...(shown?.tagList ?? []).map((tag) => ({
      path: pathFor(currentGender(), `/tag/${tag}`),
      label: tag,
      before: <Hash className={ICON} />,
      after: null,
    })),
    {
      path: searchPathOf(text),
      label: t('suggest.all', { term: text }),
      before: <Search className={ICON} />,
      after: null,
    },
  ];
  const active = options.findIndex(({ path }) => path === activePath);

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === 'ArrowDown') setActivePath(options[active + 1]?.path);
    else if (event.key === 'ArrowUp')
      setActivePath((active < 0 ? options.at(-1) : options[active - 1])?.path);
    else if (event.key === 'Enter' && activePath && active >= 0) onChoose(activePath);
    else return;
    event.preventDefault();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    input.addEventListener('keydown', listener);
    return () => input.removeEventListener('keydown', listener);
  }, [input]);
  useEffect(() => onActive(active < 0 ? undefined : `${id}-${active}`), [id, active, onActive]);

  return (
    <ul
      id={id}
      role="listbox"
      aria-label={t('suggest.label')}
      onMouseDown={(event) => event.preventDefault()}
      className="absolute top-12 z-30 w-full min-w-64 animate-fade rounded-card border bg-raised p-1.5 shadow-overlay"
    >
      {options.map(({ path, label, before, after }, index) => (
        <li
          key={path}
          id={`${id}-${index}`}
          role="option"
          aria-selected={index === active}
          onClick={() => onChoose(path)}
          className="flex h-11 cursor-pointer items-center gap-3 rounded-control px-2 text-sm font-medium hover:bg-soft aria-selected:bg-accent-soft"
        >
          {before}
          <span className="flex-1 truncate">{label}</span>
          {after}
        </li>
      ))}
    </ul>
  );
}
