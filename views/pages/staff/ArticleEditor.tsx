import { Eye, Pencil } from 'lucide-react';
import { useState, type ChangeEvent, type ReactElement } from 'react';
import { loadPreview, loadRevisions, saveArticle } from '#actors/pages/articles.ts';
import {
  isRequiredLegal,
  MAX_ARTICLE_LENGTH,
  TOP_LANDINGS,
  type ArticleDraft,
} from '#protocol/pages/articles.ts';
import { formatDate } from '../../locales/format.ts';
import { useAction } from '../../shell/useAction.ts';
import { useResource } from '../../shell/useResource.ts';
import { Button } from '../../ui/Button.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { TextArea } from '../../ui/TextArea.tsx';
import { Switch } from '../../ui/Toggles.tsx';
import { RichText } from '../RichText.tsx';
import { t } from './texts.ts';

export type OpenArticle = ArticleDraft & { id?: number; revision?: number };
const TEXT_FIELDS = ['title', 'slug', 'summary', 'group', 'link', 'date', 'markdown'] as const;

function Preview({ markdown }: { markdown: string }): ReactElement {
  return (
    <div className="rounded-control border bg-canvas p-4">
      <Loaded resource={useResource(loadPreview, { body: { markdown } })}>
        {({ body }) => <RichText body={body} />}
      </Loaded>
    </div>
  );
}

function Revisions({ id }: { id: number }): ReactElement {
  return (
    <Section title={t('revisions.title')} description={t('revisions.about')}>
      <Loaded resource={useResource(loadRevisions, { params: { id } })}>
        {({ revisions }) =>
          revisions.map(({ revision, markdown, published_at }) => (
            <details key={revision} className="text-sm">
              <summary className="cursor-pointer py-1">{formatDate(published_at)}</summary>
              <p className="rounded-control bg-soft p-3 wrap-anywhere whitespace-pre-wrap">
                {markdown}
              </p>
            </details>
          ))
        }
      </Loaded>
    </Section>
  );
}

interface EditorProps {
  article: OpenArticle;
  onClose: () => void;
}

/** On the page rather than in a dialog, where a stray press would throw a long text away. */
export function ArticleEditor({ article, onClose }: EditorProps): ReactElement {
  const [draft, setDraft] = useState(article);
  const [isPreviewing, setPreviewing] = useState(false);
  const saving = useAction(saveArticle, onClose);
  const { kind } = article;
  const hasAddress = kind === 'legal' || kind === 'landing';
  const field = (name: (typeof TEXT_FIELDS)[number]) => ({
    value: draft[name],
    error: saving.fieldError(name),
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      setDraft({ ...draft, [name]: target.value }),
  });

  return (
    <>
      <Section title={article.title || t(`${kind}.add`)}>
        <form
          className="flex flex-col gap-4"
          onSubmit={(event) => {
            event.preventDefault();
            setPreviewing(false);
            saving.run({ body: draft });
          }}
        >
          <TextField
            required
            autoFocus
            label={t(`${kind}.name`)}
            maxLength={160}
            {...field('title')}
          />
          <div className="grid gap-4 sm:grid-cols-2">
            {hasAddress && (
              <TextField
                required
                label={t('slug')}
                hint={t(`${kind}.slugHint`, { names: TOP_LANDINGS.join(', ') })}
                readOnly={kind === 'legal' && isRequiredLegal(article.slug)}
                maxLength={60}
                {...field('slug')}
              />
            )}
            {kind !== 'legal' && (
              <TextField label={t(`${kind}.group`)} maxLength={60} {...field('group')} />
            )}
            {kind === 'press' && <TextField type="date" label={t('date')} {...field('date')} />}
            {(kind === 'legal' || kind === 'faq') && (
              <TextField
                type="number"
                label={t('position')}
                hint={t('positionHint')}
                min={0}
                max={9999}
                defaultValue={article.position}
                onChange={({ target }) => setDraft({ ...draft, position: Number(target.value) })}
              />
            )}
          </div>
          {hasAddress && <TextField label={t('summary')} maxLength={400} {...field('summary')} />}
          {(kind === 'press' || kind === 'landing') && (
            <TextField label={t(`${kind}.link`)} hint={t('linkHint')} {...field('link')} />
          )}
          {isPreviewing ? (
            <Preview markdown={draft.markdown} />
          ) : (
            <TextArea
              rows={kind === 'legal' ? 20 : 10}
              label={t('text')}
              hint={t('textHint')}
              maxLength={MAX_ARTICLE_LENGTH}
              {...field('markdown')}
            />
          )}
          <Switch
            label={t('published')}
            checked={draft.is_published}
            onChange={({ target }) => setDraft({ ...draft, is_published: target.checked })}
          />
          {saving.errorText && !TEXT_FIELDS.some(saving.fieldError) && (
            <Notice tone="error">{saving.errorText}</Notice>
          )}
          <div className="flex flex-wrap gap-2">
            <Button
              variant="ghost"
              className="mr-auto"
              icon={isPreviewing ? Pencil : Eye}
              onClick={() => setPreviewing(!isPreviewing)}
            >
              {t(isPreviewing ? 'edit' : 'preview')}
            </Button>
            <Button variant="secondary" onClick={onClose}>
              {t('cancel')}
            </Button>
            <Button type="submit" busy={saving.isBusy}>
              {t('save')}
            </Button>
          </div>
        </form>
      </Section>
      {kind === 'legal' && article.id !== undefined && <Revisions id={article.id} />}
    </>
  );
}
