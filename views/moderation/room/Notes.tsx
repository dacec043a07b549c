import { Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { addNote, deleteNote, loadNotes } from '#actors/moderation/room.ts';
import { NOTE_LENGTH } from '#protocol/moderation/room.ts';
import { formatDate } from '../../locales/format.ts';
import { useAction } from '../../shell/useAction.ts';
import { useResource } from '../../shell/useResource.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { t } from '../texts.ts';

/** The visitor's own notes about someone. */
export function Notes({ username }: { username: string }): ReactElement {
  const [text, setText] = useState('');
  const list = useResource(loadNotes, { params: { username } });
  const removing = useAction(deleteNote, list.reload);
  const adding = useAction(addNote, () => {
    setText('');
    list.reload();
  });
  return (
    <div>
      <form
        className="flex items-start gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          adding.run({ params: { username }, body: { text } });
        }}
      >
        <TextField
          required
          label={t('notes.label')}
          hint={t('notes.private')}
          error={adding.errorText ?? removing.errorText}
          value={text}
          maxLength={NOTE_LENGTH}
          onChange={(event) => setText(event.target.value)}
          className="flex-1"
        />
        <Button type="submit" variant="secondary" busy={adding.isBusy} className="mt-6.5 h-11!">
          {t('notes.add')}
        </Button>
      </form>
      <Loaded resource={list}>
        {({ notes }) => (
          <ul className="divide-y divide-line">
            {notes.map(({ id, ...note }) => (
              <li key={id} className="flex items-center gap-2 py-2">
                <p className="min-w-0 flex-1 text-sm wrap-anywhere">
                  {note.text}
                  <span className="block text-xs text-muted">{formatDate(note.created_at)}</span>
                </p>
                <IconButton
                  size="sm"
                  icon={Trash2}
                  label={t('notes.delete')}
                  onClick={() => removing.run({ params: { username, id } })}
                />
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </div>
  );
}
