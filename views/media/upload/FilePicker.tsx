import { CloudUpload } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { OwnFile } from '#protocol/media/records.ts';
import { AVATAR_TYPES } from '#protocol/media/rules.ts';
import { t } from '../texts.ts';
import { UploadRow } from './UploadRow.tsx';

interface Entry {
  key: number;
  file: File;
  uploaded?: OwnFile;
}

export interface ChosenFiles {
  entries: Entry[];
  change: (update: (entries: Entry[]) => Entry[]) => void;
  /** The processed files, once there are some and every chosen one is among them. */
  ready: OwnFile[] | undefined;
}

export function useChosenFiles(): ChosenFiles {
  const [entries, change] = useState<Entry[]>([]);
  const uploaded = entries.flatMap((entry) => entry.uploaded ?? []);
  const isReady = entries.length > 0 && uploaded.length === entries.length;
  return { entries, change, ready: isReady ? uploaded : undefined };
}

interface FilePickerProps {
  files: ChosenFiles;
  /** `media` takes a video or several pictures. Any other use takes one picture. */
  use: string;
}

/** Files start to upload as soon as they are chosen or dropped. */
export function FilePicker({ files: { entries, change }, use }: FilePickerProps): ReactElement {
  const isMedia = use === 'media';

  function add(chosen: File[]): void {
    change((earlier) => {
      const firstKey = (earlier.at(-1)?.key ?? 0) + 1;
      const added = chosen.map((file, index) => ({ key: firstKey + index, file }));
      return isMedia ? [...earlier, ...added] : [...earlier, ...added].slice(-1);
    });
  }

  return (
    <div className="flex flex-col gap-3">
      <label className="relative flex flex-col items-center gap-1 rounded-card border-2 border-dashed border-line-strong p-5 text-center transition hover:border-accent hover:bg-accent-soft has-focus-visible:border-accent has-focus-visible:bg-accent-soft">
        <CloudUpload className="size-7 text-accent-ink" />
        <span className="text-sm font-semibold">
          {t(isMedia ? 'upload.chooseMedia' : 'upload.choosePicture')}
        </span>
        <span className="text-xs text-muted">
          {t(isMedia ? 'upload.mediaFormats' : 'upload.pictureFormats')}
        </span>
        {/* Naming the picture types makes an iPhone convert its HEIC photos. It takes drops too. */}
        <input
          type="file"
          multiple={isMedia}
          accept={[...AVATAR_TYPES, ...(isMedia ? ['video/*', '.mkv'] : [])].join()}
          className="absolute inset-0 cursor-pointer opacity-0"
          onChange={({ target }) => {
            add([...(target.files ?? [])]);
            target.value = '';
          }}
        />
      </label>
      <ul className="flex flex-col gap-2 empty:hidden">
        {entries.map(({ key, file }) => (
          <UploadRow
            key={key}
            {...{ file, use }}
            onReady={(uploaded) =>
              change((all) => all.map((one) => (one.key === key ? { ...one, uploaded } : one)))
            }
            onRemove={() => change((all) => all.filter((one) => one.key !== key))}
          />
        ))}
      </ul>
    </div>
  );
}
