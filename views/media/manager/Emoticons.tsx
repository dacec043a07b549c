import { Plus, Smile, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { addEmoticon, loadEmoticons, removeEmoticon } from '#actors/media/manager.ts';
import { mediaEvents } from '#protocol/media/events.ts';
import { EMOTICON_CODE } from '#protocol/media/rules.ts';
import { useAction } from '#views/shell/useAction.ts';
import { useLive } from '#views/shell/useLive.ts';
import { useResource } from '#views/shell/useResource.ts';
import { Button, IconButton } from '#views/ui/Button.tsx';
import { ConfirmDialog } from '#views/ui/ConfirmDialog.tsx';
import { TextField } from '#views/ui/Field.tsx';
import { Loaded } from '#views/ui/Loaded.tsx';
import { Notice } from '#views/ui/Notice.tsx';
import { Picture } from '#views/ui/Picture.tsx';
import { Section } from '#views/ui/Section.tsx';
import { EmptyState } from '#views/ui/States.tsx';
import { reword } from '../../locales/language.ts';
import { t } from '../texts.ts';
import { FilePicker, useChosenFiles } from '../upload/FilePicker.tsx';
import { StatusBadge } from './StatusBadge.tsx';

const CHANGES = [mediaEvents.upload];

function NewEmoticon({ onClose }: { onClose: () => void }): ReactElement {
  const files = useChosenFiles();
  const adding = useAction(addEmoticon, onClose);
  const upload_id = files.ready?.[0]?.id;
  return (
    <ConfirmDialog
      title={t('emoticons.add')}
      confirmLabel={t('manager.submit')}
      disabled={!upload_id}
      busy={adding.isBusy}
      error={adding.errorText}
      onConfirm={({ code = '' }) => upload_id && adding.run({ body: { code, upload_id } })}
      onClose={onClose}
    >
      <FilePicker files={files} use="emoticon" />
      <TextField
        name="code"
        label={t('emoticons.code')}
        hint={t('emoticons.codeHint')}
        pattern={EMOTICON_CODE.source}
        autoCapitalize="none"
        required
      />
    </ConfirmDialog>
  );
}

export function Emoticons(): ReactElement {
  const own = useResource(loadEmoticons, {});
  const removal = useAction(removeEmoticon, own.reload);
  const [isAdding, setAdding] = useState(false);
  useLive(CHANGES, own.reload);
  return (
    <Section
      title={t('emoticons.title')}
      description={t('emoticons.text')}
      action={
        <Button icon={Plus} onClick={() => setAdding(true)}>
          {t('emoticons.add')}
        </Button>
      }
    >
      {removal.errorText && <Notice tone="error">{removal.errorText}</Notice>}
      <Loaded resource={own}>
        {({ emoticons }) =>
          emoticons.length === 0 ? (
            <EmptyState icon={Smile} title={t('gallery.empty')} />
          ) : (
            <ul className="grid gap-3 sm:grid-cols-2">
              {emoticons.map(({ code, file }) => (
                <li
                  key={code}
                  className="flex items-center gap-3 rounded-control bg-soft p-2 text-sm"
                >
                  <Picture
                    src={file.thumbnail_url}
                    alt=""
                    ratio="1:1"
                    className="w-12 shrink-0 rounded-control"
                  />
                  <div className="min-w-0 flex-1">
                    <p className="truncate font-semibold">:{code}:</p>
                    {file.reason && <p className="text-danger">{reword(file.reason)}</p>}
                  </div>
                  <StatusBadge status={file.status} />
                  <IconButton
                    size="sm"
                    icon={Trash2}
                    label={t('manager.remove', { name: code })}
                    onClick={() => removal.run({ params: { code } })}
                  />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {isAdding && (
        <NewEmoticon
          onClose={() => {
            setAdding(false);
            own.reload();
          }}
        />
      )}
    </Section>
  );
}
