import { useState, type ReactElement } from 'react';
import { publishPost } from '#actors/fanclubs/calls.ts';
import { POST_LENGTH } from '#protocol/fanclubs/routes.ts';
import { FAN_LEVELS, type FanLevel } from '#protocol/fanclubs/rules.ts';
import { useAction } from '../shell/useAction.ts';
import { Button } from '../ui/Button.tsx';
import { SelectField } from '../ui/Field.tsx';
import { valuesOf } from '../ui/form-values.ts';
import { TextArea } from '../ui/TextArea.tsx';
import { t } from './texts.ts';

export function PostForm({ onPosted }: { onPosted: () => void }): ReactElement {
  const [text, setText] = useState('');
  const publish = useAction(publishPost, () => {
    setText('');
    onPosted();
  });
  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        publish.run({ text, level: valuesOf(event.currentTarget).level as FanLevel });
      }}
    >
      <TextArea
        required
        rows={3}
        label={t('posts.write')}
        maxLength={POST_LENGTH}
        value={text}
        error={publish.errorText}
        onChange={({ target }) => setText(target.value)}
      />
      <div className="flex items-end justify-between gap-3">
        <SelectField name="level" label={t('posts.for')}>
          {FAN_LEVELS.map((level) => (
            <option key={level} value={level}>
              {t('posts.locked', { level: t(`levels.${level}`) })}
            </option>
          ))}
        </SelectField>
        <Button type="submit" className="h-11!" busy={publish.isBusy}>
          {t('posts.publish')}
        </Button>
      </div>
    </form>
  );
}
