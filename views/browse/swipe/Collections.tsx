import { Bookmark, Play, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link, useSearchParams } from 'react-router-dom';
import { buttonClass, IconButton } from '../../ui/Button.tsx';
import { ConfirmDialog } from '../../ui/ConfirmDialog.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { Shelf } from '../lists/Shelf.tsx';
import { Feed } from './Feed.tsx';
import { t } from './texts.ts';
import { Sheet, Tiles } from './Tiles.tsx';
import { useLibrary } from './useLibrary.ts';

/** All of them, or with `?name=`, one as a feed that goes on from where the viewer left it. */
export function Collections(): ReactElement {
  const { library, change } = useLibrary();
  const [search] = useSearchParams();
  const [discarding, setDiscarding] = useState<string>();

  const playing = library.collections.find(({ name }) => name === search.get('name'));
  if (playing) {
    const { name, content, index } = playing;
    const reach = (id: number): void =>
      change({ type: 'reach', name, index: Math.max(0, content.indexOf(id)) });
    return <Feed ids={content} startAt={content[index]} onArrive={reach} />;
  }

  return (
    <Sheet title={t('collection')}>
      {library.collections.length === 0 && (
        <EmptyState icon={Bookmark} title={t('noCollections')} text={t('noCollectionsText')} />
      )}
      {library.collections.map(({ name, content }) => (
        <Shelf
          key={name}
          title={name}
          action={
            <div className="flex gap-1">
              <IconButton
                size="sm"
                icon={Trash2}
                label={t('discard', { name })}
                onClick={() => setDiscarding(name)}
              />
              <Link
                to={`?${new URLSearchParams({ name }).toString()}`}
                aria-label={t('playNamed', { name })}
                className={buttonClass({ size: 'sm' })}
              >
                <Play className="size-4" />
                {t('play')}
              </Link>
            </div>
          }
        >
          <Tiles
            ids={content}
            onRemove={(id) => change({ type: 'collect', name, id, isOn: false })}
          />
        </Shelf>
      ))}
      {discarding !== undefined && (
        <ConfirmDialog
          danger
          title={t('discardTitle', { name: discarding })}
          confirmLabel={t('delete')}
          onClose={() => setDiscarding(undefined)}
          onConfirm={() => {
            change({ type: 'discard', name: discarding });
            setDiscarding(undefined);
          }}
        />
      )}
    </Sheet>
  );
}
